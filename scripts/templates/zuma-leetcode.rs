// Zuma, for LeetCode 488.

impl Solution {
    pub fn find_min_step(board: String, hand: String) -> i32 {
        let colour = |letter| balls::colour_of(letter).expect("R, Y, B, G or W");
        let board: Vec<_> = board.bytes().map(colour).collect();
        let hand: Vec<_> = hand.bytes().map(colour).collect();
        let moves = search::Solver::default().fewest_moves(&board, &hand);
        moves.map_or(-1, |moves| moves as i32)
    }
}
