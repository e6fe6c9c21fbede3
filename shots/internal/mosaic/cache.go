package mosaic

import (
	"hash/maphash"

	lru "github.com/hashicorp/golang-lru/v2"
)

// A Picture takes about six times its JPEG's bytes.
const keptPictures, maxBytes = 8, 750_000

// Cache spares reading a JPEG that was read or written lately. It is safe for concurrent use.
type Cache struct {
	seed     maphash.Seed
	pictures *lru.Cache[uint64, *Picture]
}

// NewCache returns an empty Cache.
func NewCache() *Cache {
	pictures, _ := lru.New[uint64, *Picture](keptPictures) // it fails only on a size below 1
	return &Cache{maphash.MakeSeed(), pictures}
}

// Read returns nil for a picture of another kind, or a large one.
func (c *Cache) Read(data []byte) *Picture {
	if len(data) > maxBytes {
		return nil
	}
	key := maphash.Bytes(c.seed, data)
	if p, known := c.pictures.Get(key); known {
		return p
	}
	p, err := Read(data)
	if err != nil {
		return nil
	}
	c.pictures.Add(key, p)
	return p
}

// Write returns a picture's JPEG.
func (c *Cache) Write(p *Picture) []byte {
	data := p.JPEG()
	c.pictures.Add(maphash.Bytes(c.seed, data), p)
	return data
}
