//! The engine against a naive model. These run natively, and in the browser where the v128 code is.

mod choosing;
mod cycling;
mod families;
mod jumping;
mod limits;
mod model;
mod random_grids;
mod random_rules;
mod reading;
mod settling;
mod stepping;

#[cfg(not(target_arch = "wasm32"))]
use core::prelude::v1::test as case;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as case;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);
