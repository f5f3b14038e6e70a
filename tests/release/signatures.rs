//! Ways to say what a release offered, so that a break is a compile error.

/// Compiles only if each function has just that signature.
macro_rules! signatures {
    ($($function:expr => $signature:ty;)*) => { $(let _: $signature = $function;)* };
}

/// Compiles only if each type has the traits, and is as safe to share as plain data.
macro_rules! implement {
    ($($type:ty),+: $($bounds:tt)+) => {{
        fn holds<T: Debug + Send + Sync + Unpin + 'static + $($bounds)+>() {}
        $(holds::<$type>();)+
    }};
}

/// The same for the types that show themselves at the end of a cell.
macro_rules! show_in_a_cell {
    ($($type:ty),+) => {
        implement!($($type),+: Clone + Display);
        signatures! { $(<$type>::evcxr_display => fn(&$type);)+ }
    };
}
