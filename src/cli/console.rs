//! Data to stdout; messages and progress to stderr.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Status;
use crate::diagnostic::Diagnostic;
use crate::report::inert;
use crate::report::pretty;
use crate::text::LineIndex;

/// A run shorter than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// What the progress bar counts.
const FILES: &str = "files";
const PAGES: &str = "pages";

/// With one file the bar counts its pages. With more, the pages stand beside it.
pub(super) fn show_pages(bar: &ProgressBar, done: usize, pages: usize) {
    if bar.length() == Some(1) || bar.prefix() == PAGES {
        bar.set_prefix(PAGES);
        bar.set_length(pages as u64);
        bar.set_position(done as u64);
    } else {
        bar.set_message(if done < pages { format!("page {done} of {pages}, ") } else { String::new() });
    }
}

pub(super) fn show_file_done(bar: &ProgressBar) {
    bar.inc(u64::from(bar.prefix() == FILES));
}

/// A pipe may end in a terminal or in the log of a CI run. A file does not.
pub(super) fn stdout_is_a_file() -> bool {
    let metadata = same_file::Handle::stdout().and_then(|stdout| stdout.as_file().metadata());
    !io::stdout().is_terminal() && metadata.is_ok_and(|metadata| metadata.is_file())
}

/// Stdout, which drops what it is given once its reader has left. The work and the exit code must not depend on
/// how much `head` wanted to see.
struct Outlet {
    stdout: Stdout,
    reader_left: bool,
}

impl Outlet {
    fn while_read<T>(&mut self, dropped: T, write: impl FnOnce(&mut Stdout) -> io::Result<T>) -> io::Result<T> {
        if self.reader_left {
            return Ok(dropped);
        }
        let written = write(&mut self.stdout);
        self.reader_left = written.as_ref().is_err_and(|fault| fault.kind() == io::ErrorKind::BrokenPipe);
        if self.reader_left { Ok(dropped) } else { written }
    }
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.while_read(bytes.len(), |stdout| stdout.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.while_read((), Stdout::flush)
    }
}

pub(super) struct Console {
    out: BufWriter<Outlet>,
    quiet: bool,
    progress: ProgressBar,
    /// Whether stdout is a terminal that wants colour.
    pub(super) colour: bool,
}

impl Console {
    pub(super) fn new(quiet: bool) -> Self {
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let outlet = Outlet { stdout: io::stdout(), reader_left: false };
        Self { out: BufWriter::with_capacity(1 << 16, outlet), quiet, progress: ProgressBar::hidden(), colour }
    }

    pub(super) fn print(&mut self, data: &str) -> io::Result<()> {
        self.print_bytes(data.as_bytes())
    }

    pub(super) fn print_bytes(&mut self, data: &[u8]) -> io::Result<()> {
        if self.progress.is_hidden() || data.is_empty() {
            return self.out.write_all(data);
        }
        self.progress.suspend(|| self.out.write_all(data).and_then(|()| self.out.flush()))
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub(super) fn reader_left(&self) -> bool {
        self.out.get_ref().reader_left
    }

    /// Writes to stderr, after what stdout has been given. There is nowhere to report a failure to.
    fn tell(&mut self, text: &str) {
        self.progress.suspend(|| {
            let _ = self.out.flush();
            let _ = AutoStream::auto(io::stderr()).write_all(text.as_bytes());
        });
    }

    pub(super) fn note(&mut self, line: &str) {
        if !self.quiet {
            self.tell(&(inert(line) + "\n"));
        }
    }

    pub(super) fn warning(&mut self, message: &str) {
        self.tell(&format!("\x1b[33mwarning\x1b[0m: {}\n", inert(message)));
    }

    /// A line under a warning.
    pub(super) fn detail(&mut self, line: &str) {
        self.tell(&format!("  {}\n", inert(line)));
    }

    pub(super) fn error(&mut self, message: &str) -> Status {
        self.tell(&format!("\x1b[31merror\x1b[0m: {}\n", message.lines().map(inert).collect::<Vec<_>>().join("\n  ")));
        Status::Failed
    }

    /// Shows diagnostics on stderr, for commands whose stdout holds other data.
    pub(super) fn diagnostics(&mut self, diagnostics: &[Diagnostic], source: &str) {
        let index = LineIndex::new(source);
        diagnostics.iter().for_each(|diagnostic| self.tell(&pretty::render(diagnostic, source, &index, true)));
    }

    /// A bar over `files` files, which shows itself only if the run lasts.
    pub(super) fn start_progress(&mut self, files: usize) -> ProgressBar {
        let style = ProgressStyle::with_template("{bar:30} {pos} of {len} {prefix}, {msg}{elapsed}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        self.progress = ProgressBar::with_draw_target(Some(files as u64), ProgressDrawTarget::hidden())
            .with_style(style)
            .with_prefix(FILES);
        if !self.quiet && io::stderr().is_terminal() {
            let bar = self.progress.clone();
            std::thread::spawn(move || {
                std::thread::sleep(PROGRESS_DELAY);
                if !bar.is_finished() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(100));
                }
            });
        }
        self.progress.clone()
    }
}
