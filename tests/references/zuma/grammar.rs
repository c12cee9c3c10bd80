//! The plain reference for boards that exhaustive search cannot reach: the grammar of part 1 of
//! src/zuma-proof.md, parsed bottom-up with no normal form, no bounds and no budgets.
//!
//! It words the rule about rich gaps in another way than the solver does. A gap between two
//! colours is the group that vanishes last, of neither colour, with a gap on either side or not.

use std::ops::Add;

const COLOURS: usize = super::COLOURS.len();
const WALL: usize = COLOURS;

/// A number of balls for each colour.
#[derive(Clone, Copy, Default)]
struct Cost([u8; COLOURS]);

impl Cost {
    fn balls(colour: usize, count: u8) -> Cost {
        let mut cost = Cost::default();
        cost.0[colour] = count;
        cost
    }

    fn fits(self, budget: Cost) -> bool {
        (0..COLOURS).all(|colour| self.0[colour] <= budget.0[colour])
    }
}

impl Add for Cost {
    type Output = Cost;

    fn add(self, other: Cost) -> Cost {
        Cost(std::array::from_fn(|c| self.0[c] + other.0[c]))
    }
}

/// The first or last row ball of a piece.
#[derive(Clone, Copy, Default, PartialEq)]
struct End {
    heavy: bool,
    ends_refill: bool,
}

/// A refill's flank may be heavy only if it ends another refill and the ball facing it is lone.
fn end_rule(one: End, other: End) -> bool {
    let allows = |facing: End, flank: End| !facing.ends_refill || !flank.heavy || (flank.ends_refill && !facing.heavy);
    allows(one, other) && allows(other, one)
}

/// All that the rest of a derivation needs to know about one way to derive a piece.
#[derive(Clone, Copy, Default)]
struct Way {
    cost: Cost,
    first: End,
    last: End,
}

impl Way {
    fn beats(self, other: Way) -> bool {
        let as_good = |ours: End, theirs: End| ours == theirs || ours == End::default();
        self.cost.fits(other.cost) && as_good(self.first, other.first) && as_good(self.last, other.last)
    }
}

#[derive(Clone, Copy)]
enum Symbol {
    /// One member of this colour.
    One(usize),
    /// Twins, or two members and the gap between them.
    Two(usize),
    OneAndGap(usize),
    TwoAndGap(usize),
    Group(usize),
    /// A gap that is not empty, between two colours or walls.
    Gap(usize, usize),
    /// After the first colour or wall: a gap or not, and a group of the second colour.
    UpToGroup(usize, usize),
}
use Symbol::{Gap, Group, One, OneAndGap, Two, TwoAndGap, UpToGroup};

const SIDES: usize = WALL + 1;
const SYMBOLS: usize = (5 + 2 * SIDES) * SIDES;

impl Symbol {
    fn index(self) -> usize {
        let (row, column) = match self {
            One(colour) => (0, colour),
            Two(colour) => (1, colour),
            OneAndGap(colour) => (2, colour),
            TwoAndGap(colour) => (3, colour),
            Group(colour) => (4, colour),
            Gap(left, right) => (5 + left, right),
            UpToGroup(left, colour) => (5 + SIDES + left, colour),
        };
        row * SIDES + column
    }
}

enum Rule {
    /// The whole is its two parts, side by side.
    Join(Symbol, Symbol, Symbol),
    /// The whole is its part, and the top-ups that are paid.
    Lift(Symbol, Symbol, Cost),
    /// A member is a group of its colour, and one more ball.
    Refill(usize),
}
use Rule::{Join, Lift, Refill};

fn rules(colours: &[usize]) -> Vec<Rule> {
    let (sides, free) = ([colours, &[WALL]].concat(), Cost::default());
    let mut rules = Vec::new();
    for &c in colours {
        rules.extend([
            Join(OneAndGap(c), One(c), Gap(c, c)),
            Join(Two(c), OneAndGap(c), One(c)),
            Join(TwoAndGap(c), Two(c), Gap(c, c)),
            Join(Group(c), OneAndGap(c), Two(c)),
            Join(Group(c), TwoAndGap(c), One(c)),
            Join(Group(c), TwoAndGap(c), Two(c)),
            Lift(Group(c), One(c), Cost::balls(c, 2)),
            Lift(Group(c), Two(c), Cost::balls(c, 1)),
            Refill(c),
        ]);
        for &left in sides.iter().filter(|&&side| side != c) {
            rules.push(Join(UpToGroup(left, c), Gap(left, c), Group(c)));
            rules.push(Lift(UpToGroup(left, c), Group(c), free));
            for &right in sides.iter().filter(|&&side| side != c) {
                rules.push(Join(Gap(left, right), UpToGroup(left, c), Gap(c, right)));
                rules.push(Lift(Gap(left, right), UpToGroup(left, c), free));
            }
        }
    }
    rules
}

/// The unbeaten ways to derive each symbol over each stretch `start..end` of the board.
struct Chart {
    hand: Cost,
    places: usize,
    ways: Vec<Vec<Way>>,
}

impl Chart {
    fn index(&self, symbol: Symbol, start: usize, end: usize) -> usize {
        (symbol.index() * self.places + start) * self.places + end
    }

    fn ways(&self, symbol: Symbol, start: usize, end: usize) -> &[Way] {
        &self.ways[self.index(symbol, start, end)]
    }

    /// Keeps a way if it fits the hand and is unbeaten, and tells whether it did.
    fn add(&mut self, symbol: Symbol, start: usize, end: usize, way: Way) -> bool {
        let index = self.index(symbol, start, end);
        let ways = &mut self.ways[index];
        let keep = way.cost.fits(self.hand) && !ways.iter().any(|old| old.beats(way));
        if keep {
            ways.retain(|&old| !way.beats(old));
            ways.push(way);
        }
        keep
    }

    /// Applies a rule to one stretch, joining at each of `splits`, and tells whether that helped.
    fn apply(&mut self, rule: &Rule, start: usize, end: usize, splits: &[usize]) -> bool {
        let mut found = Vec::new();
        let whole = match *rule {
            Join(whole, left, right) => {
                for &split in splits {
                    for one in self.ways(left, start, split) {
                        for other in self.ways(right, split, end) {
                            if end_rule(one.last, other.first) {
                                let (cost, last) = (one.cost + other.cost, other.last);
                                found.push(Way { cost, last, ..*one });
                            }
                        }
                    }
                }
                whole
            }
            Lift(whole, part, paid) => {
                found.extend(self.ways(part, start, end));
                for way in &mut found {
                    way.cost = way.cost + paid;
                }
                whole
            }
            Refill(colour) => {
                found.extend(self.ways(Group(colour), start, end));
                for way in &mut found {
                    way.cost = way.cost + Cost::balls(colour, 1);
                    (way.first.ends_refill, way.last.ends_refill) = (true, true);
                }
                One(colour)
            }
        };
        let mut helped = false;
        for way in found {
            helped |= self.add(whole, start, end, way);
        }
        helped
    }

    /// Adds the members that need no rule: spacers, board balls and twins.
    fn add_members(&mut self, board: &[usize]) {
        for start in 0..=board.len() {
            for colour in 0..COLOURS {
                let mut spacer = Way::default();
                spacer.cost.0[colour] = 1;
                self.add(One(colour), start, start, spacer);
            }
        }
        let mut twins = Way::default();
        (twins.first.heavy, twins.last.heavy) = (true, true);
        for (start, &colour) in board.iter().enumerate() {
            self.add(One(colour), start, start + 1, Way::default());
            if board.get(start + 1) == Some(&colour) {
                self.add(Two(colour), start, start + 2, twins);
            }
        }
    }
}

/// The fewest moves for a board that is not empty and has no run of three.
pub fn fewest_moves(board: &[u8], hand: &[u8]) -> Option<u8> {
    let numbers = |letters: &[u8]| -> Vec<usize> {
        let number = |letter| super::COLOURS.iter().position(|known| known == letter);
        letters.iter().map(|letter| number(letter).expect("a colour")).collect()
    };
    let (board, hand) = (numbers(board), numbers(hand));
    let in_play = |colour: &usize| board.contains(colour) || hand.contains(colour);
    let rules = rules(&(0..COLOURS).filter(in_play).collect::<Vec<_>>());
    let places = board.len() + 1;
    let mut chart = Chart {
        hand: hand.iter().fold(Cost::default(), |sum, &ball| sum + Cost::balls(ball, 1)),
        places,
        ways: vec![Vec::new(); SYMBOLS * places * places],
    };
    chart.add_members(&board);
    for length in 0..places {
        for (start, end) in (length..places).enumerate() {
            // Spacers cover no board balls, so a stretch can be built from itself: go on until
            // nothing helps. Only the splits at its ends can give more than they did.
            let mut splits: Vec<_> = (start..=end).collect();
            let mut helped = true;
            while helped {
                helped = false;
                for rule in &rules {
                    helped |= chart.apply(rule, start, end, &splits);
                }
                splits = vec![start, end];
            }
        }
    }
    let whole = chart.ways(Gap(WALL, WALL), 0, board.len());
    whole.iter().map(|way| way.cost.0.iter().sum()).min()
}
