// Package dicerace plays a two-player dice race on a board such as
//
//	>---#<---X---<X<--#-$
//
// It names the winner of given rolls, plays games live, saves them and gives
// the odds. Dice, locks and storage are the caller's.
//
// # Tour
//
// [Parse] reads a board. [Simulate] takes it and each player's rolls, and
// returns a [Result] that names the winner. [ParseRolls] reads typed rolls.
//
// [WithTrace] adds a [Step] for each roll. [Trace.Lines] tells them in pictures
// and words, and [Board.Render] draws any position.
//
// [NewGame] starts a [Game] for rolls that arrive one at a time, as they do in
// a chat bot. [Game.Play] plays a roll, [Game.MarshalText] saves the game as a
// short line, and [Game.UnmarshalText] restores it.
//
// [Game.Odds] says who is likely to win, and [Board.MeanSoloRolls] how long a
// board takes. Both are computed, never sampled.
//
// # Rules
//
// Cells are numbered from 0. A move that ends on
//
//   - > ([Start]) or - ([Safe]) stays there;
//   - < ([Back]) slides back one cell, and that cell takes effect in turn;
//   - X ([Wait]) stays there, and costs the player their next turn;
//   - # ([Portal]) goes to the start;
//   - $ ([Goal]), or past it, wins.
//
// The game goes like this:
//
//  1. A and B begin on the start and take turns, A first. A turn spends one roll, 1 to 6.
//  2. Both have the same number of rolls, at least one.
//  3. A missed turn spends no roll. Every landing on X costs one turn, also a
//     slide back onto the X just left. When both wait, each misses one turn.
//  4. A player with no rolls left is passed over, and the other plays theirs out.
//  5. The first to reach the goal wins; the other gets no answering turn.
//  6. When all rolls are spent, the player further along wins. Equal positions are a draw.
//  7. Players never block or capture each other.
//
// # Compatibility
//
// Exported names and JSON fields stay, and a saved game loads in every later
// version. The wording of errors and of [Step.String] may change, structs may
// gain fields, and the limits behind [ErrTooLarge] may rise.
package dicerace
