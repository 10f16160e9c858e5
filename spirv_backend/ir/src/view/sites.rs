//! Numbers the statements in the order of the text, so that "between" and "inside" are comparisons of positions.

use super::{ScopeId, Stmt, StmtKind, View};

pub(super) type Position = u32;

/// Where one statement stands.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub scope: ScopeId,
    pub index: usize,
    /// The first position of the run of statements, with no control flow between them, that it belongs to.
    pub run: Position,
    /// The position after the last statement inside it.
    pub end: Position,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    /// The position after its last statement.
    pub end: Position,
    /// The statement that holds the scope, and the innermost loop that does.
    pub owner: Option<Position>,
    pub innermost_loop: Option<Position>,
    depth: usize,
}

pub(super) struct Sites {
    pub list: Vec<Site>,
    extents: Vec<Extent>,
}

impl Sites {
    pub fn of(view: &View) -> Sites {
        let mut list: Vec<Site> = Vec::with_capacity(view.scopes.iter().map(Vec::len).sum());
        let mut extents = vec![Extent::default(); view.scopes.len()];
        let mut stack = vec![(ScopeId::BODY, 0)];
        let mut run = 0;
        while let Some((scope, mut index)) = stack.pop() {
            while let Some(Stmt { kind: StmtKind::Run(_), .. }) = view[scope].get(index) {
                list.push(Site { scope, index, run, end: list.len() as Position + 1 });
                index += 1;
            }
            let (position, extent) = (list.len() as Position, extents[scope.index()]);
            let Some(stmt) = view[scope].get(index) else {
                extents[scope.index()].end = position;
                if let Some(owner) = extent.owner {
                    list[owner as usize].end = position;
                }
                run = position;
                continue;
            };
            list.push(Site { scope, index, run, end: position + 1 });
            stack.push((scope, index + 1));
            let is_loop = matches!(stmt.kind, StmtKind::Loop(_));
            let innermost_loop = if is_loop { Some(position) } else { extent.innermost_loop };
            for inner in stmt.kind.scopes().rev() {
                extents[inner.index()] =
                    Extent { end: 0, owner: Some(position), innermost_loop, depth: extent.depth + 1 };
                stack.push((inner, 0));
                run = position + 1;
            }
        }
        Sites { list, extents }
    }

    pub fn at(&self, position: Position) -> Site {
        self.list[position as usize]
    }

    pub fn extent(&self, scope: ScopeId) -> Extent {
        self.extents[scope.index()]
    }

    /// The loops around a statement, from the innermost.
    pub fn loops_around(&self, position: Position) -> impl Iterator<Item = Position> {
        let around = |position: Position| self.extent(self.at(position).scope).innermost_loop;
        std::iter::successors(around(position), move |&inner| around(inner))
    }

    pub fn depth(&self) -> usize {
        self.extents.iter().map(|extent| extent.depth).max().unwrap_or(0)
    }
}
