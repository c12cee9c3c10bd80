//! Pumpkin's rows: the judge's largest patch, and the cost of a byte in larger ones.

use super::stopwatch::Stopwatch;
use super::table::print_row;
use super::Rival;
use crate::program::Program;
use crate::references::pumpkin::{self, Count};
use crate::references::Case;
use crate::Result;
use std::path::PathBuf;

const ARGS: &[&str] = &["--mode=pumpkin", "--seed=3"];
const MEBIBYTES: usize = 32;

/// A file that asks for the same count many times.
struct Batch {
    pumpkins: usize,
    patches: usize,
    input: PathBuf,
}

impl Batch {
    fn new(watch: &Stopwatch, pumpkins: usize, patches: usize) -> Result<Batch> {
        let text = Count::input(&vec![Count(pumpkins); patches]);
        let name = format!("{pumpkins}x{patches}.in");
        Ok(Batch { pumpkins, patches, input: watch.runner().write(&name, &text)? })
    }

    fn our_checked_output(&self, watch: &Stopwatch) -> Result<String> {
        let output = watch.our_output(ARGS, &self.input, MEBIBYTES)?;
        self.check("the solver", &output)?;
        Ok(output)
    }

    fn check(&self, author: &str, output: &str) -> Result<()> {
        let pictures: Vec<_> = output.split("\n\n").collect();
        let is_valid = |picture: &&str| pumpkin::check(picture, self.pumpkins).is_ok();
        if pictures.len() == self.patches && pictures.iter().all(is_valid) {
            return Ok(());
        }
        let wanted = format!("{} valid patches of {}", self.patches, self.pumpkins);
        Err(format!("{author} did not draw {wanted} with a blank line between them").into())
    }
}

pub fn bench(watch: &Stopwatch, rival: &Rival) -> Result<()> {
    let few = Batch::new(watch, 255, 100)?;
    few.check("the rival", &watch.output(&rival.program, &few.input)?)?;
    let many = Batch::new(watch, 255, 2000)?;
    let pictures = many.our_checked_output(watch)?;
    let copy = watch.runner().write("pictures", &pictures)?;
    let cat = Program::new("cat", &[]);

    let (ours, [theirs, copying]) = watch.race(ARGS, &many.input, [(&rival.program, &few.input), (&cat, &copy)])?;
    let (work, ours) = ("Pumpkin n = 255, a patch", ours.per(many.patches));
    print_row(work, ours, rival.name, theirs / few.patches as f64)?;
    print_row(work, ours, "cat", copying / many.patches as f64)?;

    for large in [Batch::new(watch, 2550, 100)?, Batch::new(watch, 10_000, 10)?] {
        let bytes = large.our_checked_output(watch)?.len();
        let (ours, [small]) = watch.race(ARGS, &large.input, [(&watch.ours(ARGS), &many.input)])?;
        let work = format!("Pumpkin n = {}, a byte", large.pumpkins);
        print_row(&work, ours.per(bytes), "ours at n = 255", small / pictures.len() as f64)?;
    }
    Ok(())
}
