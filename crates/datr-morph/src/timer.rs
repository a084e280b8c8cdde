#![allow(missing_docs)]
use std::sync::Mutex; use std::time::*;
pub static T: Mutex<std::collections::BTreeMap<&str,(Duration,usize)>> = Mutex::new(std::collections::BTreeMap::new());
pub struct G(&'static str, Instant);
pub fn t(n: &'static str) -> G { G(n, Instant::now()) }
impl Drop for G { fn drop(&mut self) { let mut m = T.lock().unwrap(); let e = m.entry(self.0).or_default(); e.0 += self.1.elapsed(); e.1 += 1; } }
pub fn show() { if std::env::var("TIMES").is_ok() { eprintln!("TIMES {}", T.lock().unwrap().iter().map(|(k,v)| format!("{k}={}ms/{}", v.0.as_millis(), v.1)).collect::<Vec<_>>().join(" ")); } }
