// A Zuma solution as LeetCode takes it: a class with no includes and no main. It tries every move, so it is right.
class Solution {
public:
    int findMinStep(string board, string hand) {
        set<pair<string, string>> games = {{board, hand}};
        for (int moves = 1; !games.empty(); moves++) {
            set<pair<string, string>> next;
            for (auto [row, held] : games) {
                for (size_t ball = 0; ball < held.size(); ball++) {
                    for (size_t gap = 0; gap <= row.size(); gap++) {
                        string after = settled(string(row).insert(gap, 1, held[ball]));
                        if (after.empty()) return moves;
                        next.insert({after, string(held).erase(ball, 1)});
                    }
                }
            }
            games = next;
        }
        return -1;
    }

private:
    string settled(string row) {
        for (size_t start = 0; start < row.size(); start++) {
            size_t end = min(row.find_first_not_of(row[start], start), row.size());
            if (end - start >= 3) return settled(row.erase(start, end - start));
        }
        return row;
    }
};
