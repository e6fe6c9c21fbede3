package mcpserver

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// splicer keeps pictures out of the SDK, which scans a result as JSON again and again: that would be most of the time of a
// shot that was taken ahead. The SDK gets a short stand-in, and the picture takes its place on the way out.
type splicer struct {
	http.ResponseWriter
	mu       sync.Mutex
	pictures map[string][]byte // by their stand-ins in base64
}

func (s *splicer) withhold(result *mcp.CallToolResult) *mcp.CallToolResult {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, content := range result.Content {
		if image, ok := content.(*mcp.ImageContent); ok {
			standIn := []byte(rand.Text())
			s.pictures[base64.StdEncoding.EncodeToString(standIn)], image.Data = image.Data, standIn
		}
	}
	return result
}

// Write relies on the SDK to write each message whole.
func (s *splicer) Write(message []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	spliced := message
	for standIn, picture := range s.pictures {
		if before, after, found := bytes.Cut(spliced, []byte(standIn)); found {
			spliced = append(make([]byte, 0, len(spliced)+base64.StdEncoding.EncodedLen(len(picture))), before...)
			spliced = append(base64.StdEncoding.AppendEncode(spliced, picture), after...)
		}
	}
	_, err := s.ResponseWriter.Write(spliced)
	return len(message), err
}

// Unwrap lets http.ResponseController flush.
func (s *splicer) Unwrap() http.ResponseWriter { return s.ResponseWriter }
