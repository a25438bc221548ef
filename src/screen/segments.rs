//! The characters of a display of fourteen segments.

/// The x and y of the two ends of a straight line.
pub type Stroke = [(usize, usize); 2];

/// The segments by letter: `a` to `f` go clockwise round the edge from the top, `g` and `h` are the
/// halves of the bar, and `i` to `k` and `l` to `n` are the spokes above and below it.
#[rustfmt::skip]
const SEGMENTS: [Stroke; 14] = [
    [(1, 0), (7, 0)], [(8, 1), (8, 6)], [(8, 6), (8, 11)],
    [(1, 12), (7, 12)], [(0, 6), (0, 11)], [(0, 1), (0, 6)],
    [(1, 6), (4, 6)], [(4, 6), (7, 6)],
    [(1, 1), (4, 6)], [(4, 1), (4, 6)], [(7, 1), (4, 6)],
    [(1, 11), (4, 6)], [(4, 11), (4, 6)], [(7, 11), (4, 6)],
];

/// Each character that has a shape, and then its segments. Any other lights them all.
const SHAPES: &str = "\
    0abcdefkl 1bc 2abdegh 3abcdgh 4bcfgh 5adfgn 6acdefgh 7abc 8abcdefgh 9abcdfgh \
    Aabcefgh Babcdhjm Cadef Dabcdjm Eadefgh Faefg Gacdefh Hbcefgh Iadjm Jbcde Kefgkn Ldef \
    Mbcefik Nbcefin Oabcdef Pabefgh Qabcdefn Rabefghn Sacdfgh Tajm Ubcdef Vefkl Wbcefln Xikln \
    Yikm Zadkl adegm bcdefgh cdegh dbcdegh edegl \
    !j \"fj #bcdghjm $acdfghjm %cfghikln &adeikn 'k (kn )il *ghijklmn +ghjm -gh /kl <dkl =dgh \
    >din ?abhm @abdefhj [adef \\in ]abcd ^abkl _d `i ‾a µbhjl ∠dkl ≠dghkl Σadil ⊢efgh";

const POINT: [Stroke; 2] = [[(10, 11), (11, 11)], [(10, 12), (11, 12)]];
const UPPER_POINT: [Stroke; 2] = [[(10, 5), (11, 5)], [(10, 6), (11, 6)]];
const TAIL: Stroke = [(11, 13), (10, 14)];

/// A character, and the point, comma or colon that shares its place.
struct Place {
    character: char,
    punctuation: Option<char>,
}

/// The lit segments of each place of a calculator's display that shows a text. Each segment is the
/// x and y of its two ends. A character is 9 dots by 13, and a point, comma or colon stands to its
/// right, in the same place.
pub fn lcd_segments(text: &str) -> Vec<Vec<Stroke>> {
    places(text).iter().map(strokes).collect()
}

fn places(text: &str) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    for character in text.chars() {
        if !".,:".contains(character) {
            places.push(Place { character, punctuation: None });
        } else if let Some(Place { punctuation: free @ None, .. }) = places.last_mut() {
            *free = Some(character);
        } else {
            places.push(Place { character: ' ', punctuation: Some(character) });
        }
    }
    places
}

fn strokes(place: &Place) -> Vec<Stroke> {
    let shape = SHAPES.split(' ').find_map(|shape| shape.strip_prefix(place.character));
    let mut strokes: Vec<Stroke> = Vec::new();
    for (letter, segment) in ('a'..).zip(SEGMENTS) {
        if place.character != ' ' && shape.is_none_or(|lit| lit.contains(letter)) {
            strokes.push(segment);
        }
    }
    if let Some(punctuation) = place.punctuation {
        strokes.extend(POINT);
        match punctuation {
            ',' => strokes.push(TAIL),
            ':' => strokes.extend(UPPER_POINT),
            _ => {}
        }
    }
    strokes
}
