// Package dicerace plays a two-player dice race. It names the winner of given
// rolls, plays games live, saves them and gives the odds. A board looks like this:
//
//	>---#<---X---<X<--#-$
//
// The package throws no dice, takes no locks and stores nothing. The calling
// program supplies the rolls, guards a game that goroutines share, and decides
// where to keep it.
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
// a chat bot. [Game.Play] plays a roll, and [Game.Waiting] says whether a player
// has yet to miss a turn. [Game.MarshalText] saves the game as a short line, and
// [Game.UnmarshalText] restores it. Common stores take a Game as it is.
// [Game.PlayAll] replays a log of rolls, [Board.Move] says where a roll would
// lead, and [Names] tells a game with the players' own names.
//
// [Game.Odds] says who is likely to win, [Game.Length] how long the game will
// last, and [Board.MeanSoloRolls] how long a board takes one player. All three
// are computed, never sampled.
//
// The docs folder at the root of the repository describes the formats, the
// example bots, how the odds are computed, and the benchmarks.
//
// # Rules
//
// Cells are numbered from 0. A move that ends on
//
//   - > ([Start]) or - ([Safe]) stays there;
//   - < ([Back]) slides to the cell before, and counts as a move to that one;
//   - X ([Wait]) stays there, and costs the player their next turn;
//   - # ([Portal]) goes to the start;
//   - $ ([Goal]), or past it, wins.
//
// The game goes like this:
//
//  1. Players A and B get equally many rolls of a six-sided die, one or more.
//  2. They set out from the start and roll in turns. A goes first.
//  3. A player who waits misses one turn, and keeps their roll for the next.
//     Every move that ends on an X causes a wait, even a slide back to the X that
//     the player has just left. If both players must wait, each misses one turn.
//  4. Once one player's rolls are gone, the other takes all remaining turns.
//  5. The game stops the moment that somebody reaches the goal.
//  6. If nobody does, whoever ends nearer to it wins; on the same cell they draw.
//  7. Both may stand on one cell, and neither affects the other's moves.
//
// # Errors
//
// Whatever a user can get wrong in a board, a roll, a number of rolls or a saved
// game gives an error that holds a [ParseError] or matches one of the Err
// variables. A zero [Board] is the program's mistake, and its error does neither.
// A missing or empty field decodes to one, so check [Board.IsZero] after decoding.
//
// An error repeats at most one character of its input, or a short run of ASCII
// letters, digits, full stops and hyphens. So a bot can relay it without
// repeating a user's mentions or markup. A [ParseError] also has a code, from
// which a program can word the error in another language.
//
// # Compatibility
//
// Exported names and JSON fields stay, and a saved game loads in every later
// version. The wording of errors and of [Step.String] may change, structs may
// gain fields, and the limits behind [ErrTooLarge] may rise.
package dicerace
