# A Zuma solution as LeetCode takes it: a class with no imports. It tries every move, so it is right.
# It uses `re` as a module, and `cache`, `inf`, `product` and `Union` as bare names, as solutions there do.
class Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        fewest = self.fewest(board, hand)
        return -1 if fewest == inf else fewest

    @cache
    def fewest(self, row: str, hand: str) -> Union[int, float]:
        if run := re.search(r"(.)\1\1+", row):
            return self.fewest(row[: run.start()] + row[run.end() :], hand)
        if not row:
            return 0
        moves = product(range(len(row) + 1), set(hand))
        rests = (self.fewest(row[:gap] + ball + row[gap:], hand.replace(ball, "", 1)) for gap, ball in moves)
        return 1 + min(rests, default=inf)
