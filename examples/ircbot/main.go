// Ircbot plays dice races in a terminal or in IRC channels, and keeps its games
// in SQLite. It is meant to be copied: commands.go knows no chat service, and
// terminal.go and irc.go are the adapters to replace with your own.
//
// Without -server, two players share the keyboard. Run it with -h for its flags.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

func main() {
	var config ircConfig
	database := flag.String("db", "dicerace.db", "the SQLite `file` that keeps the games")
	channels := flag.String("channels", "", "the IRC channels to join, as a `list` such as '#games,#lobby'")
	flag.StringVar(&config.server, "server", "", "the IRC server, as `host:port`; without it, play in the terminal")
	flag.StringVar(&config.nick, "nick", "dicerace", "the bot's `name` on IRC")
	flag.BoolVar(&config.tls, "tls", false, "connect with TLS")
	flag.DurationVar(&config.pace, "pace", time.Second, "the `time` between lines sent to IRC, after a short burst")
	flag.Parse()
	config.channels = strings.Fields(strings.ReplaceAll(*channels, ",", " "))

	log.SetFlags(0)
	log.SetPrefix("ircbot: ")
	if flag.NArg() > 0 {
		log.Fatal("only flags are allowed; name channels with -channels")
	}
	if err := run(*database, config); err != nil {
		log.Fatal(err)
	}
}

func run(database string, config ircConfig) (err error) {
	if err := config.check(); err != nil {
		return err
	}
	ctx := context.Background()
	store, err := openStore(ctx, database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.close()) }()

	bot := newBot(store)
	if config.server == "" {
		return playInTerminal(ctx, bot, os.Stdin, os.Stdout)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	return playOnIRC(ctx, bot, config)
}
