//! Gives the words of a tree their meaning, and lays its structures out flat.

use std::rc::Rc;

use super::algebraic::{Builder, too_large};
use super::spelling::INNER_QUOTE;
use super::tree::{Clause, Kind, Node};
use super::{Context, Mistake, Span, literals};
use crate::rpl::charset;
use crate::rpl::commands::Command;
use crate::rpl::limits::MAX_VARIABLES;
use crate::rpl::object::{Array, Flow, Name, Object, Op, Program, Shape, Word};

type Built<T> = Result<T, Mistake>;

pub fn program(nodes: &[Node<'_>], mut context: Context<'_>) -> Built<Program> {
    context.program(nodes)
}

fn at<T>(span: &Span, result: Result<T, String>) -> Built<T> {
    result.map_err(|message| Mistake::new(span.clone(), message))
}

impl Context<'_> {
    fn program(&mut self, nodes: &[Node<'_>]) -> Built<Program> {
        let mut program = Program::default();
        self.body(nodes, &mut program).map(|()| program)
    }

    fn emit(&self, op: Op, span: &Span, program: &mut Program) {
        program.ops.push(op);
        if let Some(mut site) = (self.site)(span.clone()) {
            site.opens_line = program.sites.last().is_none_or(|last| last.line != site.line);
            program.sites.push(site);
        }
    }

    fn body(&mut self, nodes: &[Node<'_>], program: &mut Program) -> Built<()> {
        for node in nodes {
            match &node.kind {
                Kind::Structure(clauses) => self.structure(clauses, program)?,
                Kind::Bind(names, scope) => self.bind(names, scope, node.span.start, program)?,
                kind => {
                    let op = match (kind, self.object(node)?) {
                        (Kind::Word(_), Object::Command(command)) => Op::Command(command),
                        (Kind::Word(_), name @ (Object::Global(_) | Object::Local(_))) => {
                            Op::Evaluate(name)
                        }
                        (_, object) => Op::Push(object),
                    };
                    self.emit(op, &node.span, program);
                }
            }
        }
        Ok(())
    }

    fn object(&mut self, node: &Node<'_>) -> Built<Object> {
        let builder = Builder { locals: &self.locals };
        let object = match &node.kind {
            Kind::Word(word) if literals::is_number(word) => builder.number(word),
            Kind::Word(word) => builder
                .local(word)
                .or(Command::named(word).map(Object::Command))
                .map_or_else(|| builder.name(word), Ok),
            Kind::Text(text) => string(&text.replace(INNER_QUOTE, "\"")),
            Kind::Quoted(text) => builder.parse(text),
            Kind::Complex(inside) => {
                literals::complex(inside, self.header.turn.unwrap_or(self.modes.turn()))
                    .map(Object::from)
            }
            Kind::Binary(digits) => literals::binary(digits, self.modes).map(Object::Binary),
            Kind::Tagged(tag, inner) => {
                Object::tagged((*tag).into(), self.object(inner)?).map_err(too_large)
            }
            Kind::List(items) => Object::list(self.objects(items)?).map_err(too_large),
            Kind::Array(items) => array(&self.objects(items)?)
                .ok_or_else(|| "an array holds numbers, in rows of one length".to_owned()),
            Kind::Directory(items) if items.len() > 2 * MAX_VARIABLES => {
                Err(format!("a directory holds {MAX_VARIABLES} variables at most"))
            }
            Kind::Directory(items) => directory(&self.objects(items)?)
                .ok_or_else(|| "a directory holds names, each with an object".to_owned()),
            Kind::Program(nodes) => Object::program(self.program(nodes)?).map_err(too_large),
            Kind::Bind(..) | Kind::Structure(_) => Object::program(Program {
                is_bare: true,
                ..self.program(std::slice::from_ref(node))?
            })
            .map_err(too_large),
        };
        at(&node.span, object)
    }

    fn objects(&mut self, nodes: &[Node<'_>]) -> Built<Vec<Object>> {
        nodes.iter().map(|node| self.object(node)).collect()
    }

    fn bind(
        &mut self,
        names: &[Node<'_>],
        scope: &Node<'_>,
        start: usize,
        program: &mut Program,
    ) -> Built<()> {
        let span = start..names.last().map_or(start, |last| last.span.end);
        let names: Rc<[Name]> = names.iter().map(local_name).collect::<Built<_>>()?;
        let (outer, has_brackets) = (self.locals.depth(), matches!(scope.kind, Kind::Program(_)));
        self.emit(Op::Bind(Rc::clone(&names), has_brackets), &span, program);
        names.iter().for_each(|name| self.locals.declare(name));
        if let Kind::Program(nodes) = &scope.kind {
            self.body(nodes, program)?;
        } else {
            let expression = Op::Push(self.object(scope)?);
            self.emit(expression, &scope.span, program);
            self.emit(Op::Call, &scope.span, program);
        }
        self.locals.leave(outer);
        let closer = if has_brackets {
            scope.span.end.saturating_sub("»".len()).max(scope.span.start)
        } else {
            scope.span.end
        };
        self.emit(Op::Unbind(names.len(), has_brackets), &(closer..scope.span.end), program);
        Ok(())
    }

    fn structure(&mut self, clauses: &[Clause<'_>], program: &mut Program) -> Built<()> {
        let outer = self.locals.depth();
        let mut places: Vec<usize> = Vec::new();
        for clause in clauses {
            let (flow, body) = match (clause.word, clause.body.as_slice()) {
                (Word::Start, body) => (Flow::Loop(None), body),
                (Word::For, [counter, body @ ..]) => {
                    let counter = local_name(counter)?;
                    self.locals.declare(&counter);
                    (Flow::Loop(Some(counter)), body)
                }
                (Word::For, []) => {
                    return Err(Mistake::new(
                        clause.span.clone(),
                        "FOR needs the name of its counter",
                    ));
                }
                (_, body) => (Flow::Nothing, body),
            };
            places.push(program.ops.len());
            self.emit(Op::Structure(clause.word, flow), &clause.span, program);
            self.body(body, program)?;
        }
        self.locals.leave(outer);
        link(clauses, &places, &mut program.ops);
        Ok(())
    }
}

fn string(text: &str) -> Result<Object, String> {
    match text.chars().find(|&c| charset::code(c).is_none()) {
        Some(c) => Err(format!("the calculator has no character `{c}`")),
        None => Object::text(charset::encode(text)).map_err(too_large),
    }
}

/// Fills in the jumps of a structure whose words are at these places.
fn link(clauses: &[Clause<'_>], places: &[usize], ops: &mut [Op]) {
    let after = |clause: usize| places.get(clause).map_or(0, |place| place + 1);
    let last = clauses.len() - 1;
    let opener = clauses.first().map(|first| first.word);
    for (index, (clause, &place)) in clauses.iter().zip(places).enumerate() {
        let flow = match (opener, clause.word) {
            (_, Word::IfErr) => Flow::Trap(after(1)),
            (Some(Word::IfErr), Word::Then) => Flow::Untrap(after(2)),
            (_, Word::Then | Word::Repeat) => Flow::Unless(after(index + 1)),
            (_, Word::Else) => Flow::Jump(after(last)),
            (Some(Word::Case), Word::End) if index < last => Flow::Jump(after(last)),
            (Some(Word::While), Word::End) => Flow::Jump(after(0)),
            (Some(Word::Do), Word::End) => Flow::Unless(after(0)),
            (_, Word::Next) => Flow::Next(after(0)),
            (_, Word::Step) => Flow::Step(after(0)),
            _ => continue,
        };
        ops.get_mut(place)
            .into_iter()
            .for_each(|op| *op = Op::Structure(clause.word, flow.clone()));
    }
}

/// Of the commands, only the constants `i` and `e` can be hidden by a local.
fn local_name(node: &Node<'_>) -> Built<Name> {
    match node.kind {
        Kind::Word(name @ ("i" | "e")) => Ok(name.into()),
        Kind::Word(name) => at(&node.span, literals::check_name(name).map(|()| name.into())),
        _ => Err(Mistake::new(node.span.clone(), "expected the name of a local variable")),
    }
}

/// The rows after a matrix's first need no brackets of their own.
fn array(items: &[Object]) -> Option<Object> {
    let Object::Array(first) = items.first()? else {
        return Array::of(Shape::vector(items.len()), items).ok();
    };
    let mut numbers: Vec<Object> = Vec::new();
    for item in items {
        match item {
            Object::Array(row) if row.shape == Shape::vector(first.shape.columns) => {
                numbers.extend(row.numbers())
            }
            _ => numbers.push(item.clone()),
        }
    }
    Array::of(Shape::matrix(numbers.len() / first.shape.columns, first.shape.columns), &numbers)
        .ok()
}

fn directory(items: &[Object]) -> Option<Object> {
    let variable = |pair: &[Object]| {
        if let [Object::Global(name), value] = pair {
            Some((Rc::clone(name), value.clone()))
        } else {
            None
        }
    };
    Some(Object::Directory(Rc::new(items.chunks(2).map(variable).collect::<Option<_>>()?)))
}
