//! The options that name a table's columns.

use shared::files::Columns;

#[derive(Debug, Clone, Default, clap::Args)]
pub struct ColumnArgs {
    /// The table's column that names what each row is about [default: name, or else the first]
    #[arg(long, value_name = "COLUMN")]
    subject: Option<String>,
    /// The table's column of example texts [default: text, or a ref, target or description that holds prose]
    #[arg(long, value_name = "COLUMN")]
    text_column: Option<String>,
}

impl ColumnArgs {
    pub fn columns(&self) -> Columns {
        Columns { subject: self.subject.clone(), text: self.text_column.clone() }
    }
}
