//! The crate's one error type.

use std::{fmt, io};

/// What went wrong, as a sentence for the person who asked.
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

    /// `action` completes "Could not …".
    pub(crate) fn io(action: &str, cause: io::Error) -> Self {
        Self { message: format!("Could not {action}: {cause}."), cause: Some(cause) }
    }

    /// The person has quit, or there is nobody left to ask.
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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// `unwrap` and a `main` that returns an error both print this form.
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
