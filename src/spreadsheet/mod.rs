//! Items to and from rows.
