#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifeboard::fuzz::rule_file(bytes));
