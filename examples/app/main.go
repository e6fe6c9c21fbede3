// Command app is a small canvas app with its own field names and CSS, to run Boardshot beside.
package main

import (
	"crypto/subtle"
	"embed"
	"flag"
	"html/template"
	"log"
	"net"
	"net/http"
	"os"
	"time"
)

//go:embed wall.json page.html theme/board.css
var files embed.FS

func main() {
	listen := flag.String("listen", "127.0.0.1:3000", "address to listen on")
	flag.Parse()
	token := os.Getenv("APP_TOKEN")
	if token == "" {
		log.Fatal("set APP_TOKEN to the token that the API asks for")
	}
	wall, err := loadWall()
	if err != nil {
		log.Fatal(err)
	}
	page := template.Must(template.ParseFS(files, "page.html"))

	routes := http.NewServeMux()
	routes.Handle("GET /theme/", http.FileServerFS(files))
	routes.HandleFunc("GET /b/wall", func(w http.ResponseWriter, _ *http.Request) { wall.draw(w, page) })
	routes.Handle("GET /api/boards/wall", withToken(token, wall.get))
	routes.Handle("PATCH /api/boards/wall", withToken(token, wall.patch))

	listener, err := net.Listen("tcp", *listen)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("the wall is at http://%s/b/wall", listener.Addr())
	log.Fatal((&http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second}).Serve(listener))
}

func withToken(token string, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+token)) != 1 {
			http.Error(w, "send APP_TOKEN as a bearer token", http.StatusUnauthorized)
			return
		}
		next(w, r)
	}
}
