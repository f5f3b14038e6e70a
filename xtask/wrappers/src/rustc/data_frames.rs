//! Keeps a DataFrame working across cells when the cells do not share one copy of polars.
//!
//! Without the shared library, each cell has its own copy of polars, and each copy hashes column
//! names differently. A DataFrame caches those hashes, so a later cell could miss a column or add a
//! duplicate. So the code that evcxr generates is edited to drop the cache as it loads a variable.
//! That is impossible for a DataFrame inside another value, so such a cell gets a compile error.

use std::fs;
use std::path::Path;

use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::{path_in, variables};

// `SAFE_LOAD` replaces `LOAD` in the code that evcxr generates. They must have the same length,
// because evcxr maps compile errors back to the cell's code by position.
const LOAD: &str = "evcxr_variable_store.take_variable::<";
const SAFE_LOAD: &str = "evcxr_variable_store.take_rehashed::<";
const STORE: &str = "evcxr_variable_store.put_variable::<";

const SAFE_LOAD_METHOD: &str = "
impl evcxr_internal_runtime::VariableStore {
    fn take_rehashed<T: 'static>(&mut self, name: &str) -> T {
        let mut value: T = self.take_variable(name);
        if let Some(frame) = (&mut value as &mut dyn ::std::any::Any).downcast_mut() {
            *frame = ::parlor::copy_of(frame);
        }
        value
    }
}";

const REFUSAL: &str = r#"
::std::compile_error!("This kernel lacks the shared library, so it cannot keep a DataFrame inside \
    another value. Give the DataFrame a variable of its own, or wrap the cell's code in { }.");"#;

/// Edits the code that evcxr generated for a cell, in `folder`, so that DataFrames from earlier
/// cells drop their cached hashes. It does nothing if all cells share one copy of polars.
pub fn make_safe(folder: &Path, rustc_arguments: &[String]) -> Result<()> {
    let uses_parlor = rustc_arguments.iter().any(|word| word.starts_with("parlor="));
    if path_in(variables::LIBRARIES).is_ok() || !uses_parlor {
        return Ok(());
    }
    let file = folder.join("src/lib.rs");
    let code = fs::read_to_string(&file)?;
    if stores_a_nested_frame(&code) || defines_a_type_with_a_frame(&code) {
        fs::write(file, code + REFUSAL)?;
    } else if code.contains("DataFrame") && code.contains(LOAD) {
        fs::write(file, code.replace(LOAD, SAFE_LOAD) + SAFE_LOAD_METHOD)?;
    }
    Ok(())
}

/// Whether `code` mentions `DataFrame`, or `LazyFrame`, which holds a DataFrame inside it.
fn names_a_frame(code: &str) -> bool {
    let mut names = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    names.any(|name| name == "DataFrame" || name == "LazyFrame")
}

fn stores_a_nested_frame(code: &str) -> bool {
    let mut types = code.split(STORE).skip(1).filter_map(|rest| rest.split(">(stringify!").next());
    types.any(|name| names_a_frame(name) && name.rsplit("::").next() != Some("DataFrame"))
}

fn defines_a_type_with_a_frame(code: &str) -> bool {
    let tokens = Vec::from_iter(code.parse::<TokenStream>().unwrap_or_default());
    let ends_an_item = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => token.to_string() == ";",
    };
    tokens.split_inclusive(ends_an_item).any(|item| {
        let words: Vec<_> = item.iter().map(TokenTree::to_string).collect();
        let keyword = words.iter().position(|word| ["struct", "enum", "type"].contains(&&**word));
        // The words after the keyword and the type's own name say what the type holds.
        keyword.is_some_and(|at| words.iter().skip(at + 2).any(|word| names_a_frame(word)))
    })
}
