module github.com/dicerace/dicerace

go 1.24

require (
	github.com/google/go-cmp v0.7.0
	golang.org/x/text v0.28.0 // later versions raise the go line to 1.24.0, which breaks importers that say 1.24
	pgregory.net/rapid v1.3.0
)
