//! What stops the program from outside: Ctrl-C, `SIGTERM`, and a reader that has gone.

use std::io;

use tokio_util::sync::CancellationToken;

/// A token that a signal cancels. The handlers are in place when this returns, so none is missed.
pub fn stop_token() -> io::Result<CancellationToken> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let stop = CancellationToken::new();
    let _context = runtime.enter();
    #[cfg(unix)]
    let signals = {
        use tokio::signal::unix::{SignalKind, signal};
        [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]
    };
    #[cfg(windows)]
    let signals = [tokio::signal::windows::ctrl_c()?];
    for mut signal in signals {
        let stop = stop.clone();
        runtime.spawn(async move { signal.recv().await.inspect(|()| stop.cancel()) });
    }
    let stopped = stop.clone().cancelled_owned();
    std::thread::spawn(move || runtime.block_on(stopped));
    Ok(stop)
}

/// Ends the process when nothing can read its standard output any more, as when its parent was
/// killed in the middle of a long request.
pub fn exit_once_unread() {
    #[cfg(unix)]
    std::thread::spawn(|| {
        use rustix::event::{PollFd, PollFlags, poll};
        // With no event asked for, only an error or a hang-up ends the wait.
        let watched = &mut [PollFd::from_borrowed_fd(rustix::stdio::stdout(), PollFlags::empty())];
        if rustix::io::retry_on_intr(|| poll(watched, None)).is_ok()
            && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
        {
            std::process::exit(0);
        }
    });
}
