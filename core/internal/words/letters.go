package words

// IsLetter reports whether a character is a letter of ASCII.
func IsLetter(r rune) bool { return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') }

// IsAlphanumeric reports whether a character is a letter or a digit of ASCII.
func IsAlphanumeric(r rune) bool { return IsLetter(r) || ('0' <= r && r <= '9') }
