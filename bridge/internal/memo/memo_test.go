package memo

import "testing"

func TestCacheIsBounded(t *testing.T) {
	c := New[int](3, 100)
	for _, step := range []struct {
		key                 string
		size, values, bytes int
	}{{"a", 10, 1, 10}, {"a", 20, 1, 20}, {"b", 20, 2, 40}, {"c", 20, 3, 60}, {"d", 30, 3, 70}, {"e", 70, 2, 100}, {"f", 500, 1, 500}} {
		c.Put(step.key, step.size, step.size)
		if got, _ := c.Get(step.key); got != step.size || c.entries.Len() != step.values || c.bytes != step.bytes {
			t.Errorf("%+v: %d values of %d bytes", step, c.entries.Len(), c.bytes)
		}
	}
}
