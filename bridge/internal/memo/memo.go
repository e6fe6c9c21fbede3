// Package memo keeps what was used last in memory.
package memo

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Cache is bounded in number and in bytes, but always has room for one value. It is safe for concurrent use.
type Cache[V any] struct {
	mu       sync.Mutex
	entries  *simplelru.LRU[string, entry[V]]
	bytes    int
	maxBytes int
}

type entry[V any] struct {
	value V
	size  int
}

// New returns an empty Cache.
func New[V any](maxValues, maxBytes int) *Cache[V] {
	c := &Cache[V]{maxBytes: maxBytes}
	// It fails only on a size below 1.
	c.entries, _ = simplelru.NewLRU(max(maxValues, 1), func(_ string, gone entry[V]) { c.bytes -= gone.size })
	return c
}

// Get returns the value under key.
func (c *Cache[V]) Get(key string) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	found, ok := c.entries.Get(key)
	return found.value, ok
}

// Put keeps a value that weighs size bytes.
func (c *Cache[V]) Put(key string, value V, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
	c.entries.Add(key, entry[V]{value, size})
	c.bytes += size
	for c.bytes > c.maxBytes && c.entries.Len() > 1 {
		c.entries.RemoveOldest()
	}
}

// Remove forgets the value under key.
func (c *Cache[V]) Remove(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
}
