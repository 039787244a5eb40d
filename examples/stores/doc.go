// Package stores holds only tests. They put a Game and a Board through the widely
// used encoders and templates, and into SQLite and Redis, and show how each is called.
package stores
