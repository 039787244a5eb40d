// Package stores holds only tests. They put a Game and a Board into SQLite, Redis
// and BSON through the real client libraries, and show how each is called.
package stores
