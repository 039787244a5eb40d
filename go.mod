module github.com/dicerace/dicerace

go 1.24

require (
	github.com/google/go-cmp v0.7.0
	golang.org/x/text v0.14.0 // kept old, because importers inherit it as their least version
	pgregory.net/rapid v1.3.0
)
