//! The crate's one error type.

use std::{any::Any, fmt, io};

/// An error whose message is a plain sentence that can be shown to the user.
pub struct Error {
    message: String,
    cause: Option<io::Error>,
}

/// A value, or the [`Error`] that says why there is none.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), cause: None }
    }

    /// An error of input or output. Its message is "Could not", then `action`, then the cause.
    pub(crate) fn io(action: &str, cause: io::Error) -> Self {
        Self { message: format!("Could not {action}: {cause}."), cause: Some(cause) }
    }

    /// The error that ends a game because the person has quit, or because no more input will come.
    pub(crate) fn stop(message: &str) -> Self {
        Self { message: message.into(), cause: Some(io::ErrorKind::UnexpectedEof.into()) }
    }

    pub(crate) fn is_stop(&self) -> bool {
        self.cause.as_ref().is_some_and(|cause| cause.kind() == io::ErrorKind::UnexpectedEof)
    }
}

/// Returns an [`Error`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::Error::new(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// The message of a panic that `catch_unwind` has caught.
pub(crate) fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref().copied()).unwrap_or("no message")
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// `Debug` shows the plain message, because `unwrap` and a failing `main` print errors with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.as_ref().map(|cause| cause as _)
    }
}
