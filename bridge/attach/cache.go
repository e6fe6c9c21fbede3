package attach

import (
	"io/fs"
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"boardshot/boards"
)

// entry is an attachment, with what tells whether it still holds.
type entry struct {
	attachment *boards.Attachment

	file fs.FileInfo

	freshUntil         time.Time
	etag, lastModified string
}

// cache drops what was used longest ago once it holds too many bytes.
type cache struct {
	mu          sync.Mutex
	entries     *simplelru.LRU[string, entry]
	bytes, room int
}

func newCache(room int) *cache {
	c := &cache{room: room}
	dropped := func(key string, e entry) { c.bytes -= weigh(key, e) }
	c.entries, _ = simplelru.NewLRU(math.MaxInt, dropped) // fails only on a size below 1
	return c
}

func weigh(key string, e entry) int {
	const bookkeeping = 1024
	return bookkeeping + len(key) + cap(e.attachment.Data) + len(e.etag) + len(e.lastModified)
}

func (c *cache) get(key string) (entry, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entries.Get(key)
}

func (c *cache) put(key string, e entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
	c.entries.Add(key, e)
	for c.bytes += weigh(key, e); c.bytes > c.room; {
		c.entries.RemoveOldest()
	}
}
