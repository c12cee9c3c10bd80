// The rival in the Drift benchmark: what a strong contestant would submit. It tries every start and direction.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int cases;
    cin >> cases;
    for (int done = 0; done < cases; done++) {
        int h, w, n;
        cin >> h >> w >> n;
        vector<vector<string>> frame(3, vector<string>(h));
        bool seen[3][26] = {};
        for (int y = 0; y < h; y++)
            for (int t = 0; t < 3; t++) {
                cin >> frame[t][y];
                for (char c : frame[t][y])
                    if (c != '.') seen[t][c - 'A'] = true;
            }
        vector<string> fourth(h, string(w, '.'));
        bool ambiguous = false;
        for (int k = 0; k < n && !ambiguous; k++) {
            auto fits = [&](int t, int y, int x) {
                char c = frame[t][y][x];
                return seen[t][k] ? c == 'A' + k : c != '.' && c < 'A' + k;
            };
            int end = -1;
            bool several = false, shows = false;
            for (int y = 0; y < h; y++)
                for (int x = 0; x < w; x++) {
                    if (!fits(0, y, x)) continue;
                    for (int dy = -1; dy <= 1; dy++)
                        for (int dx = -1; dx <= 1; dx++) {
                            auto row = [&](int t) { return (y + t * dy + 3 * h) % h; };
                            auto col = [&](int t) { return (x + t * dx + 3 * w) % w; };
                            if ((!dy && !dx) || !fits(1, row(1), col(1)) || !fits(2, row(2), col(2))) continue;
                            several |= end >= 0 && end != row(3) * w + col(3);
                            shows |= fourth[row(3)][col(3)] == '.';
                            end = row(3) * w + col(3);
                        }
                }
            if (shows && several) ambiguous = true;
            else if (shows) fourth[end / w][end % w] = 'A' + k;
        }
        if (done) cout << '\n';
        if (ambiguous) cout << "Çoxlu həllər mövcuddur\n";
        else for (const string& row : fourth) cout << row << '\n';
    }
}
