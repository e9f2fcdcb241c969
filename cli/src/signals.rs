//! Ctrl-C and `SIGTERM`.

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
