//! Plays SKRMSH to its end, and scores what it shows by the published rules.

use std::collections::HashSet;

use crate::support::{Folder, assert_has};

const LISTING: &str = include_str!("../../programs/basic/skrmsh.bas");
const RANKS: [&str; 13] =
    ["ACE", "2", "3", "4", "5", "6", "7", "8", "9", "10", "JACK", "QUEEN", "KING"];

fn value(card: &str) -> usize {
    RANKS.iter().position(|rank| card.split(' ').next() == Some(rank)).unwrap() + 1
}

/// The answers for a game in which each person makes the same three pairs of choices.
fn answers(people: usize, skirmishes: usize, choices: [&str; 3]) -> String {
    let names = if people == 1 { "ADA\n" } else { "ADA\nBOB\n" };
    let ready = if people == 1 { "" } else { "\n" };
    let skirmish: String = choices.map(|choice| format!("{ready}{choice}").repeat(people)).concat();
    format!("N\n{people}\n{names}{}N\n", vec![skirmish; skirmishes].join("Y\n"))
}

fn play(seed: u32, answers: &str) -> String {
    let run = Folder::new().run(&format!("skrmsh --seed {seed}"), answers);
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{}", run.out);
    run.out
}

/// The play card and bet card of each player in a round.
fn laid_down(round: &str) -> Vec<(&str, &str)> {
    let cards = round
        .lines()
        .filter_map(|line| line.split_once(" PLAYS THE ")?.1.split_once(" AND BETS THE "));
    cards.map(|(play, bet)| (play, bet.trim_end_matches('.'))).collect()
}

/// What happened in a whole game.
struct Tally<'a> {
    scores: [usize; 2],
    ties: usize,
    cards_seen: HashSet<&'a str>,
}

/// Checks a whole game against the rules.
fn referee<'a>(game: &'a str, names: [&str; 2]) -> Tally<'a> {
    let mut scores = [0, 0];
    let mut ties = 0;
    let mut cards_seen: HashSet<&str> = HashSet::new();
    let rounds: Vec<&str> = game.split("---- SKIRMISH").skip(1).collect();
    assert!(!rounds.is_empty(), "{game}");
    for skirmish in rounds.chunks(3) {
        let mut dealt: HashSet<&str> = HashSet::new();
        for round in skirmish {
            let [(play_1, bet_1), (play_2, bet_2)] = laid_down(round)[..] else {
                panic!("{round}")
            };
            dealt.extend([play_1, bet_1, play_2, bet_2]);
            if value(play_1) == value(play_2) {
                ties += 1;
            } else {
                scores[usize::from(value(play_2) > value(play_1))] += value(bet_1) + value(bet_2);
            }
            assert_has(
                round,
                &format!("SCORE: {} {}, {} {}\n", names[0], scores[0], names[1], scores[1]),
            );
        }
        assert_eq!(dealt.len(), 12, "a skirmish uses twelve different cards");
        cards_seen.extend(dealt);
    }
    let winner = format!("{} WINS THE GAME!\n", names[usize::from(scores[1] > scores[0])]);
    assert!(
        game.ends_with(if scores[0] == scores[1] { "THE GAME IS A DRAW.\n" } else { &winner }),
        "{game}"
    );
    Tally { scores, ties, cards_seen }
}

#[test]
fn a_long_game_against_the_computer_follows_the_rules_with_a_real_deck() {
    let game = play(1, &answers(1, 300, ["3\n5\n", "4\n2\n", "2\n"]));
    let Tally { scores: [person, computer], ties, cards_seen } =
        referee(&game, ["ADA", "COMPUTER"]);
    assert_eq!(cards_seen.len(), 52);
    assert!(ties > 0);
    assert!(computer > person, "the computer beats thoughtless play: {computer} to {person}");
}

#[test]
fn games_for_two_follow_the_rules() {
    for seed in 0..20 {
        referee(&play(seed, &answers(2, 2, ["1\n6\n", "3\n2\n", "1\n"])), ["ADA", "BOB"]);
    }
}

#[test]
fn a_player_lays_down_the_cards_that_they_chose() {
    let game = play(2, &answers(1, 1, ["2\n5\n", "1\n2\n", "1\n"]));
    let card =
        |number: &str| game.lines().find_map(|line| line.trim().strip_prefix(number)).unwrap();
    assert_eq!(laid_down(&game)[0], (card("5) "), card("2) ")));
}

#[test]
fn the_computer_does_not_peek() {
    let its_cards = |choices| {
        let game = play(3, &answers(1, 20, choices));
        let cards: Vec<_> = laid_down(&game).into_iter().skip(1).step_by(2).collect();
        assert_eq!(cards.len(), 3 * 20);
        format!("{cards:?}")
    };
    assert_eq!(its_cards(["1\n6\n", "1\n4\n", "1\n"]), its_cards(["6\n1\n", "4\n1\n", "2\n"]));
}

#[test]
fn a_wrong_answer_is_asked_for_again() {
    let game = play(4, "EH\nyes\n3\n1\n\n0\n7\n1.5\nACE\n2\n2\n3\n5\n1\n2\n1\nn\n");
    assert_has(&game, "AN ACE IS 1");
    assert_eq!(game.matches("TYPE THE NUMBER IN FRONT OF THE CARD.").count(), 5);
    assert_has(&game, "THAT CARD IS YOUR BET.");
    referee(&game, ["PLAYER 1", "COMPUTER"]);
}

#[test]
fn the_listing_fits_a_magazine_column() {
    assert!(LISTING.lines().all(|line| line.len() <= 72));
    assert!(LISTING.lines().count() <= 160);
}
