//! What all the threads of a search have in common.

use super::book::Book;
use super::control::Control;
use super::cpu::Cpu;
use super::order::Weights;
use super::shape::Shape;
use super::table::Memory;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub shape: &'a Shape,
    /// Holds positions of this shape alone.
    pub table: &'a Memory,
    pub book: Book<'a>,
    pub control: &'a Control,
    pub weights: &'a Weights,
    pub cpu: Cpu,
}

impl<'a> Context<'a> {
    /// With no book, and the built-in move order.
    pub fn new(shape: &'a Shape, table: &'a Memory, control: &'a Control) -> Context<'a> {
        Context {
            shape,
            table,
            book: Book::NONE,
            control,
            weights: Weights::built_in(),
            cpu: Cpu::detect(),
        }
    }
}
