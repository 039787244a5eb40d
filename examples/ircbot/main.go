// Ircbot plays dice races in a terminal or in IRC channels. It is two adapters for
// package bot, which has the commands and keeps the games.
//
// Without -server, two players share the keyboard. Run it with -h for its flags. A
// login comes from the environment: IRC_PASSWORD for the server's password, and
// IRC_SASL_LOGIN and IRC_SASL_PASSWORD for an account. With either password the bot
// needs -tls, or -tls=false to send it unencrypted.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"strings"
	"time"

	"github.com/dicerace/dicerace/examples/bot"
	"github.com/dicerace/dicerace/examples/internal/shutdown"
)

func main() {
	// Secrets are no flags, because other users of a machine can read those.
	config := ircConfig{
		password:     os.Getenv("IRC_PASSWORD"),
		saslLogin:    os.Getenv("IRC_SASL_LOGIN"),
		saslPassword: os.Getenv("IRC_SASL_PASSWORD"),
	}
	database := flag.String("db", "dicerace.db", "the SQLite `file` that keeps the games")
	channels := flag.String("channels", "", "the IRC channels to join, as a `list` such as '#games,#lobby'")
	flag.StringVar(&config.server, "server", "", "the IRC server, as `host:port`; without it, play in the terminal")
	flag.StringVar(&config.nick, "nick", "dicerace", "the bot's `name` on IRC")
	flag.StringVar(&config.prefix, "prefix", "!", "the `text` that begins a command")
	flag.BoolVar(&config.tls, "tls", false, "connect with TLS; a password goes unencrypted only with -tls=false")
	flag.DurationVar(&config.pace, "pace", time.Second, "the `time` between lines sent to IRC, after a short burst")
	flag.Parse()
	flag.Visit(func(given *flag.Flag) { config.isTLSChosen = config.isTLSChosen || given.Name == "tls" })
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
	ctx := shutdown.Context()
	games, err := bot.Open(ctx, database, config.prefix)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, games.Close()) }()

	if config.server == "" {
		return playInTerminal(ctx, games, config.prefix, os.Stdin, os.Stdout)
	}
	return playOnIRC(ctx, games, config)
}
