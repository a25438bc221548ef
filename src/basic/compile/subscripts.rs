//! Compiles subscripts, and the loads and stores of array elements.

use super::{Compiler, Op, Subscript, TypedReg};
use crate::basic::arithmetic::Arithmetic;
use crate::basic::syntax::ast::{Expr, ExprKind, Name, Operator, Type, Variable};

impl Compiler<'_> {
    pub(super) fn subscripts(&mut self, exprs: &[Expr]) -> Vec<Subscript> {
        match self.arithmetic() {
            Arithmetic::Unchecked => self.unchecked_subscripts(exprs),
            Arithmetic::Checked(_) => exprs
                .iter()
                .map(|expr| Subscript { reg: self.number_as(Type::Integer, expr), offset: 0 })
                .collect(),
        }
    }

    /// Compiles a variable's subscripts, if it is an element of an array.
    pub(super) fn subscripts_of(&mut self, variable: &Variable) -> Option<Vec<Subscript>> {
        let subscripts = variable.subscripts.as_ref()?;
        if !self.is_sliced(&variable.name) {
            self.note_rank(&variable.name, subscripts.len());
        }
        Some(self.subscripts(subscripts))
    }

    /// All the subscripts are evaluated before their types are checked.
    fn unchecked_subscripts(&mut self, exprs: &[Expr]) -> Vec<Subscript> {
        let parts: Vec<(&Expr, i8)> =
            exprs.iter().map(|expr| self.split_offset(expr).unwrap_or((expr, 0))).collect();
        let values: Vec<TypedReg> = parts.iter().map(|(base, _)| self.expression(base)).collect();
        let mut subscripts: Vec<Subscript> = Vec::with_capacity(exprs.len());
        for (value, (base, offset)) in values.into_iter().zip(parts) {
            self.require_type(Type::Number, value.kind, &base.span);
            subscripts.push(Subscript { reg: value.reg, offset });
        }
        subscripts
    }

    /// Splits `I+1` into `I` and 1, so that the instruction that finds the element can add the 1.
    fn split_offset<'e>(&self, expr: &'e Expr) -> Option<(&'e Expr, i8)> {
        let ExprKind::Binary(operator @ (Operator::Add | Operator::Subtract), operands) =
            &expr.kind
        else {
            return None;
        };
        let [base, constant] = operands.as_ref();
        let ExprKind::Number(magnitude, _) = constant.kind else { return None };
        let exact = if *operator == Operator::Add { magnitude.nearest } else { -magnitude.nearest };
        let offset = exact as i8;
        if f64::from(offset) != exact || self.type_of(base) != Type::Number {
            return None;
        }
        Some((base, offset))
    }

    pub(super) fn load_element(
        &mut self,
        name: &Name,
        subscripts: Vec<Subscript>,
        wanted: Option<TypedReg>,
    ) -> TypedReg {
        let array = self.array_id(name);
        let dst = self.result_register(self.type_of_name(name), wanted);
        let get = match (dst.kind, subscripts.as_slice()) {
            (Type::Number | Type::Integer, &[i]) => Op::Get1 { dst: dst.reg, array, i },
            (Type::Number | Type::Integer, &[i, j]) => Op::Get2 { dst: dst.reg, array, i, j },
            _ => Op::Get { dst, array, subscripts: self.image.subscripts.add(subscripts) },
        };
        self.emit(get);
        dst
    }

    pub(super) fn store_element(&mut self, name: &Name, subscripts: Vec<Subscript>, x: TypedReg) {
        let array = self.array_id(name);
        let put = match (x.kind, subscripts.as_slice()) {
            (Type::Number | Type::Integer, &[i]) => Op::Put1 { x: x.reg, array, i },
            (Type::Number | Type::Integer, &[i, j]) => Op::Put2 { x: x.reg, array, i, j },
            _ => Op::Put { x, array, subscripts: self.image.subscripts.add(subscripts) },
        };
        self.emit(put);
    }
}
