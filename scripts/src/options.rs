//! The command line of a tool: a mode, and flags that each take a value.

use crate::Result;
use std::collections::HashMap;
use std::str::FromStr;

pub const MODES: [&str; 3] = ["drift", "zuma", "pumpkin"];

pub struct Options {
    pub mode: Option<String>,
    values: HashMap<String, String>,
}

impl Options {
    /// Accepts the flags that `usage` shows in brackets. `--help` prints it and exits.
    pub fn parse(args: &[String], usage: &str) -> Result<Options> {
        let mut options = Options {
            mode: None,
            values: HashMap::new(),
        };
        let mut args = args.iter().map(String::as_str);
        while let Some(arg) = args.next() {
            let (flag, value) = arg
                .split_once('=')
                .map_or((arg, None), |(f, v)| (f, Some(v)));
            if arg == "--help" || arg == "-h" {
                println!("{usage}");
                std::process::exit(0);
            } else if MODES.contains(&arg) && options.mode.is_none() {
                options.mode = Some(arg.into());
            } else if usage.contains(&format!("[{flag} ")) {
                let value = value
                    .or_else(|| args.next())
                    .ok_or(format!("{flag} needs a value"))?;
                options.values.insert(flag.into(), value.into());
            } else {
                return Err(format!("unexpected argument {arg:?}\n{usage}").into());
            }
        }
        Ok(options)
    }

    pub fn get<T: FromStr>(&self, flag: &str) -> Result<Option<T>> {
        let parse = |text: &String| text.parse().map_err(|_| format!("bad {flag}: {text:?}"));
        Ok(self.values.get(flag).map(parse).transpose()?)
    }
}
