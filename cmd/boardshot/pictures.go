package main

import "boardshot/bridge/attach"

type pictureFlags struct {
	PictureHost []string `env:"BOARDSHOT_PICTURE_HOST" placeholder:"HOST" help:"Fetch pictures from this host: cdn.example, cdn.example:8080, https://cdn.example or *.example. Repeatable."`
}

func (f pictureFlags) newResolver() (*attach.Resolver, error) {
	resolver, err := attach.New(attach.Config{Hosts: f.PictureHost})
	if err != nil {
		return nil, badInput(err)
	}
	return resolver, nil
}
