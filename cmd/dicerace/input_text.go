package main

import (
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxInputBytes = 32 << 20

// readText reads UTF-8, or UTF-16 with a byte-order mark, and ends every line
// with \n. Invalid UTF-8 is kept, so that the parsers can name the byte.
func readText(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxInputBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxInputBytes {
		return "", errors.New("the input is larger than 32 MiB")
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)

	// ASCII that was saved as UTF-16 without a mark differs only by its zero bytes.
	text := strings.ReplaceAll(string(decoded), "\x00", "")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n"), err
}
