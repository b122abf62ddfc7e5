/// Whether more can come from a program.
#[derive(PartialEq, Eq)]
pub enum Flow {
    Open,
    /// The program will never write again.
    Closed,
}
