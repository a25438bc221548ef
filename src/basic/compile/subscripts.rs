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

    /// The same, for an element that is used before anything else can happen. A subscript then
    /// needs no register of its own, and the instruction that finds the element can round it.
    pub(super) fn subscripts_for_now(&mut self, variable: &Variable) -> Option<Vec<Subscript>> {
        let Arithmetic::Checked(checked) = self.arithmetic() else {
            return self.subscripts_of(variable);
        };
        // A tied string's natives take subscripts too.
        if !checked.has_fast_path || self.cut.is_some() || self.ties.is_some() {
            return self.subscripts_of(variable);
        }
        let exprs = variable.subscripts.as_ref()?;
        self.note_rank(&variable.name, exprs.len());
        let may_fail = |expr: &Expr| !self.is_at_hand(split_offset(expr).0, Type::Number);
        let rounded_at_once = exprs.iter().rposition(may_fail).unwrap_or(0);
        let (early, late) = exprs.split_at(rounded_at_once);
        let mut subscripts = self.subscripts(early);
        for expr in late {
            subscripts.push(self.unrounded_subscript(expr));
        }
        Some(subscripts)
    }

    fn unrounded_subscript(&mut self, expr: &Expr) -> Subscript {
        let (base, offset) = split_offset(expr);
        if self.is_at_hand(base, Type::Number) {
            return Subscript { reg: self.expression(base).reg, offset };
        }
        let mut value = self.expression(expr);
        if !value.is_single() {
            value = self.convert(Type::Integer, value, &expr.span);
        }
        Subscript { reg: value.reg, offset: 0 }
    }

    /// Whether an expression is a constant or a simple variable that a variable of type `kind` can
    /// take as it is. Evaluating it can then neither fail nor change anything.
    pub(super) fn is_at_hand(&self, expr: &Expr, kind: Type) -> bool {
        let own_kind = if let ExprKind::Number(value, own_kind) = expr.kind
            && self.arithmetic().fit(value, own_kind).is_ok()
        {
            own_kind
        } else if let ExprKind::Variable(Variable { name, subscripts: None }) = &expr.kind {
            self.type_of_name(name)
        } else {
            return false;
        };
        own_kind == kind || (own_kind, kind) == (Type::Integer, Type::Number)
    }

    /// All the subscripts are evaluated before their types are checked.
    fn unchecked_subscripts(&mut self, exprs: &[Expr]) -> Vec<Subscript> {
        let split = |expr| match split_offset(expr) {
            (base, offset) if self.type_of(base) == Type::Number => (base, offset),
            _ => (expr, 0),
        };
        let parts: Vec<(&Expr, i8)> = exprs.iter().map(split).collect();
        let values: Vec<TypedReg> = parts.iter().map(|(base, _)| self.expression(base)).collect();
        let mut subscripts: Vec<Subscript> = Vec::with_capacity(exprs.len());
        for (value, (base, offset)) in values.into_iter().zip(parts) {
            self.require_type(Type::Number, value.kind, &base.span);
            subscripts.push(Subscript { reg: value.reg, offset });
        }
        subscripts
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

/// Splits `I+1` into `I` and 1, so that the instruction that finds the element can add the 1.
fn split_offset(expr: &Expr) -> (&Expr, i8) {
    if let ExprKind::Binary(operator @ (Operator::Add | Operator::Subtract), operands) = &expr.kind
        && let [base, Expr { kind: ExprKind::Number(magnitude, kind), .. }] = operands.as_ref()
    {
        let exact = if *operator == Operator::Add { magnitude.nearest } else { -magnitude.nearest };
        let offset = exact as i8;
        if offset != 0 && f64::from(offset) == exact && !kind.is_wide() {
            return (base, offset);
        }
    }
    (expr, 0)
}
