package service

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// boardCache keeps the boards that were used last, parsed. It is bounded in number and by their documents' size,
// but always has room for one.
type boardCache struct {
	mu       sync.Mutex
	entries  *simplelru.LRU[string, cachedBoard]
	bytes    int
	maxBytes int
}

type cachedBoard struct {
	snapshot Snapshot
	size     int
}

func newBoardCache(maxBoards, maxBytes int) (*boardCache, error) {
	c := &boardCache{maxBytes: maxBytes}
	var err error
	c.entries, err = simplelru.NewLRU(maxBoards, func(_ string, gone cachedBoard) { c.bytes -= gone.size })
	return c, err
}

func (c *boardCache) get(id string) (Snapshot, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.entries.Get(id)
	return entry.snapshot, ok
}

func (c *boardCache) put(id string, snapshot Snapshot, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(id)
	c.entries.Add(id, cachedBoard{snapshot, size})
	c.bytes += size
	for c.bytes > c.maxBytes && c.entries.Len() > 1 {
		c.entries.RemoveOldest()
	}
}

func (c *boardCache) remove(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(id)
}
