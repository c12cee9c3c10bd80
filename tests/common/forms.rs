//! A tidy input for each mode, and the ordinary ways to save it.

pub const SAMPLES: [(&str, &str); 3] = [
    ("drift", "2\n3 4 2\nA... .A.. .BA.\n.... ..B. ....\n...B .... ....\n1 5 1\nA.... .A... ..A..\n"),
    ("zuma", "\"WRRBBW\", \"RBW\"\n\"RRWWRRBBRR\", \"WB\"\n"),
    ("pumpkin", "3\n12 1\n"),
];

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

pub fn forms(tidy: &str) -> Vec<(&'static str, Vec<u8>)> {
    let pasted = format!("Input\n# caf\u{e9} \u{1f383}\n{tidy}").replace('\n', "\r\n").replace(' ', "\u{a0}");
    let pasted = pasted.replace("...", "\u{2026}").to_lowercase() + "\x1a";
    let texts = [
        ("CRLF", tidy.replace('\n', "\r\n")),
        ("CR", tidy.replace('\n', "\r")),
        ("CR CR LF", tidy.replace('\n', "\r\r\n")),
        ("no final newline", tidy.trim_end().into()),
        ("Ctrl-Z", format!("{tidy}\x1a")),
        ("Ctrl-Z on the last line", format!("{}\x1a\r\n", tidy.trim_end())),
        ("byte-order mark", format!("\u{feff}{tidy}")),
        ("blank lines", format!("\n \n{}", tidy.replace('\n', "\n\n\t\n"))),
        ("empty rows", format!(",\n{};", tidy.replace('\n', "\n,\n ;; \r\n"))),
        ("spaces", format!("  {}", tidy.replace(' ', "   ").replace('\n', " \n  "))),
        ("very many spaces", tidy.replace(' ', &" ".repeat(3000))),
        ("tabs", tidy.replace(' ', "\t")),
        ("no-break spaces", tidy.replace(' ', "\u{a0}\u{202f}")),
        ("zero-width spaces", tidy.chars().flat_map(|character| [character, '\u{200b}']).collect()),
        ("form feeds", tidy.replace('\n', "\x0b\n\x0c")),
        ("two titles", format!("Example 1:\nGiri\u{15f} veril\u{259}nl\u{259}ri:\n{tidy}")),
        ("lower case", tidy.to_lowercase()),
        ("ellipses", tidy.replace("...", "\u{2026}")),
        ("comments", format!("# 1\n{}", tidy.replace('\n', "\n #A... 7\n"))),
        ("a long comment", format!("#{}\n{tidy}", "x ".repeat(3000))),
        ("Input", format!("Input\n{tidy}")),
        ("Sample Input", format!("\nSample Input 1:\n{tidy}")),
        ("Example", format!("# a note\nExample #2\n{tidy}")),
        ("board,hand", format!("board,hand\n{tidy}")),
        ("quoted heading", format!("\"board\";'hand'\n{tidy}")),
        ("all at once", pasted.clone()),
    ];
    let encoded = [
        ("UTF-16LE", utf16(tidy, u16::to_le_bytes)),
        ("UTF-16BE", utf16(tidy, u16::to_be_bytes)),
        ("all at once in UTF-16LE", utf16(&pasted, u16::to_le_bytes)),
        ("all at once in UTF-16BE", utf16(&pasted, u16::to_be_bytes)),
        ("UTF-16 and a one-byte Ctrl-Z", [utf16(tidy, u16::to_le_bytes), vec![0x1a]].concat()),
        ("a comment that is not UTF-8", [b"# caf\xe9\n", tidy.as_bytes()].concat()),
    ];
    texts.into_iter().map(|(name, text)| (name, text.into_bytes())).chain(encoded).collect()
}
