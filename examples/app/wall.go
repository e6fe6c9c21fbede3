package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"html/template"
	"log"
	"maps"
	"net/http"
	"sync"
	"time"
)

// wall is the app's one board, in the app's own names.
type wall struct {
	mu    sync.Mutex
	Name  string           `json:"name"`
	Items []map[string]any `json:"items"`
}

func loadWall() (*wall, error) {
	data, err := files.ReadFile("wall.json")
	if err != nil {
		return nil, err
	}
	b := &wall{}
	return b, json.Unmarshal(data, b)
}

func (b *wall) draw(w http.ResponseWriter, page *template.Template) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := page.Execute(w, b); err != nil {
		log.Print(err)
	}
}

func (b *wall) get(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	data, _ := json.Marshal(b) // it came from JSON
	b.mu.Unlock()
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
	http.ServeContent(w, r, "wall.json", time.Time{}, bytes.NewReader(data))
}

// patch takes a report's sourcePatch as it is.
func (b *wall) patch(w http.ResponseWriter, r *http.Request) {
	var ops []struct {
		ID  string
		Set map[string]any
	}
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&ops); err != nil {
		http.Error(w, "send a list of updates", http.StatusBadRequest)
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, op := range ops {
		for _, item := range b.Items {
			if item["key"] == op.ID {
				maps.Copy(item, op.Set)
			}
		}
	}
	w.WriteHeader(http.StatusNoContent)
}
