// Telegrambot plays dice races in Telegram's groups and private chats. It is an
// adapter for package bot, which has the commands and keeps the games.
//
// Start it with the bot's token in TELEGRAM_BOT_TOKEN, and with -h for its flags.
// Read docs/bots.md first, for how it has been tested and how to set up a group.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	telegram "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	"github.com/dicerace/dicerace/examples/bot"
	"github.com/dicerace/dicerace/examples/internal/shutdown"
)

const (
	commandPrefix = "/"
	longestPoll   = time.Minute
	tokenAdvice   = "send /newbot to @BotFather on Telegram, and set TELEGRAM_BOT_TOKEN to the token that it gives"

	conflictAdvice = "the server gives this bot no updates, because a webhook is set or a second bot has the same token; " +
		"call deleteWebhook or stop the other bot, and this one will carry on"
)

func main() {
	database := flag.String("db", "dicerace.db", "the SQLite `file` that keeps the games")
	server := flag.String("api", "https://api.telegram.org", "the `URL` of the Bot API server")
	flag.Parse()

	// The token is no flag, because other users of a machine can read those.
	token := strings.TrimSpace(os.Getenv("TELEGRAM_BOT_TOKEN"))
	log.SetFlags(0)
	log.SetPrefix("telegrambot: ")
	log.SetOutput(tokenHider{token})
	if flag.NArg() > 0 {
		log.Fatal("only flags are allowed; the token goes in TELEGRAM_BOT_TOKEN")
	}
	if err := run(*database, strings.TrimRight(*server, "/"), token); err != nil {
		log.Fatal(err)
	}
}

func run(database, server, token string) (err error) {
	if !regexp.MustCompile(`^[\w:-]+$`).MatchString(token) {
		return errors.New("there is no token, or it has stray characters: " + tokenAdvice)
	}
	if strings.HasPrefix(strings.ToLower(token), "bot") {
		return errors.New(`the token begins with "bot", which belongs only in a URL: take that off, so that it begins with a digit`)
	}
	if address, err := url.Parse(server); err != nil || address.Host == "" || !strings.HasPrefix(address.Scheme, "http") {
		return errors.New("-api takes a URL that begins with http:// or https://")
	}
	ctx := shutdown.Context()
	games, err := bot.Open(ctx, database, commandPrefix)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, games.Close()) }()

	if err := playOnTelegram(ctx, games, server, token); ctx.Err() == nil {
		return err
	}
	return nil
}

// playOnTelegram polls for updates until ctx ends, or until the server rejects the token.
func playOnTelegram(ctx context.Context, games *bot.Bot, server, token string) error {
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	r := newRelay(games)
	defer r.close()

	var conflict sync.Once
	var err error
	r.api, err = telegram.New(token,
		telegram.WithServerURL(server),
		telegram.WithHTTPClient(longestPoll, apiClient{&http.Client{Timeout: longestPoll}, &r.playing}),
		telegram.WithSkipGetMe(), // that is done below, where it waits for a server that is away
		telegram.WithAllowedUpdates(telegram.AllowedUpdates{"message", "callback_query"}),
		telegram.WithNotAsyncHandlers(), // keeps the updates in order, and the next poll behind them
		telegram.WithDefaultHandler(func(ctx context.Context, _ *telegram.Bot, update *models.Update) { r.receive(ctx, update) }),
		telegram.WithErrorsHandler(func(err error) {
			switch {
			case errors.Is(err, telegram.ErrorUnauthorized):
				giveUp(err)
			case errors.Is(err, telegram.ErrorConflict):
				conflict.Do(func() { log.Printf("%s (%v)", conflictAdvice, err) })
			default:
				log.Print(err)
			}
		}))
	if err != nil {
		return err
	}
	if err = keepTrying(ctx, func() error { return r.learnUsername(ctx) }); err == nil {
		log.Printf("playing as @%s", r.username)
		go setMenu(ctx, r.api)
		r.api.Start(ctx)
		err = context.Cause(ctx)
	}
	if errors.Is(err, telegram.ErrorUnauthorized) || errors.Is(err, telegram.ErrorNotFound) {
		return fmt.Errorf("the server rejects the token (%w): %s", err, tokenAdvice)
	}
	return err
}

func (r *relay) learnUsername(ctx context.Context) error {
	me, err := r.api.GetMe(ctx)
	if err == nil {
		r.username = me.Username
	}
	return err
}

// setMenu tries only once, because the server limits this call sharply and the bot
// plays as well without it.
func setMenu(ctx context.Context, api *telegram.Bot) {
	var menu telegram.SetMyCommandsParams
	for _, cmd := range bot.Commands() {
		menu.Commands = append(menu.Commands, models.BotCommand{Command: cmd.Name, Description: cmd.Help})
	}
	if _, err := api.SetMyCommands(ctx, &menu); err != nil {
		log.Printf("the menu of commands stays as it was: %v", err)
	}
}

// An apiClient makes the library's requests.
type apiClient struct {
	client  *http.Client
	playing *sync.Mutex
}

func (c apiClient) Do(request *http.Request) (*http.Response, error) {
	// A poll waits while an update is being played. It confirms the updates before it,
	// and the library starts one as soon as it has handed over the last.
	if strings.HasSuffix(request.URL.Path, "/getUpdates") {
		c.playing.Lock()
		c.playing.Unlock() //nolint:staticcheck // the lock is taken only to wait for it
	}
	response, err := c.client.Do(request)
	// The server gives this status for a token that does not begin with a number. The
	// library's error for it could not be told from a passing failure. Once getMe has
	// shown that the token works, the status has another cause, such as a proxy.
	if err == nil && response.StatusCode == http.StatusMisdirectedRequest && strings.HasSuffix(request.URL.Path, "/getMe") {
		response.Body.Close()
		return nil, fmt.Errorf("%w, %s", telegram.ErrorUnauthorized, response.Status)
	}
	return response, err
}

// A tokenHider writes the log without the secret part of the token. The token is in
// every URL, and the error page of a proxy may repeat that.
type tokenHider struct{ token string }

func (h tokenHider) Write(line []byte) (int, error) {
	text := string(line)
	if secret := h.token[strings.IndexByte(h.token, ':')+1:]; secret != "" {
		text = strings.ReplaceAll(text, secret, "***")
	}
	_, err := os.Stderr.WriteString(text)
	return len(line), err
}
