//! Makes and opens share links. The worker writes and reads their contents, and the browser packs them.

use super::state::Page;
use crate::protocol::{Command, Source};
use crate::stored::link;
use crate::web::client::Outcome;
use crate::web::gzip;

impl Page {
    /// In whichever format is shorter, and without the comments only if it is too long with them.
    pub async fn link_fragment(self) -> Outcome<String> {
        let view = self.camera.get().view();
        for has_comments in [true, false] {
            let (mut shortest, mut limit) = (None, link::MOST_PACKED_BYTES);
            for is_macrocell in [false, true] {
                let reply = self.client().ask(Command::Share { view, is_macrocell, has_comments }).await?;
                if reply.bytes.length() > 0
                    && let Some(packed) = gzip::pack(reply.bytes, limit).await
                {
                    limit = packed.length() as usize;
                    shortest = Some(packed);
                }
            }
            if let Some(packed) = shortest {
                return Ok(link::to_fragment(&packed.to_vec()));
            }
        }
        Err("this pattern is too big for a link".into())
    }

    pub async fn open_link(self, fragment: String) -> Outcome<()> {
        let packed = link::from_fragment(fragment.as_bytes()).map_err(|error| error.to_string())?;
        let contents = gzip::unpack(packed[..].into()).await.map_err(|_| link::cut_off().to_string())?;
        self.open(Source::Link, &contents).await
    }
}
