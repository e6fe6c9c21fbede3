package browser

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

//go:embed probe/*.js pageprobe/*.js guard/guard.js
var scripts embed.FS

// joinScripts returns the scripts of these folders as one function body.
func joinScripts(folders ...string) (string, error) {
	var source strings.Builder
	for _, folder := range folders {
		names, err := fs.Glob(scripts, folder+"/*.js")
		if err != nil {
			return "", err
		}
		for _, name := range names {
			script, err := scripts.ReadFile(name)
			if err != nil {
				return "", err
			}
			source.Write(script)
		}
	}
	return "'use strict';\n" + source.String() + "\n", nil
}

// caller sends a request on one session.
type caller func(ctx context.Context, request proto.Request, result any) error

// callFunction is Runtime.callFunctionOn with plain arguments. It runs in World, or with Object as its "this".
type callFunction struct {
	Function string                          `json:"functionDeclaration"`
	World    proto.RuntimeExecutionContextID `json:"executionContextId,omitempty"`
	Object   proto.RuntimeRemoteObjectID     `json:"objectId,omitempty"`
	Args     []callArgument                  `json:"arguments"`
	Await    bool                            `json:"awaitPromise"`
}

type callArgument struct {
	Value string `json:"value"`
}

func (callFunction) ProtoReq() string { return "Runtime.callFunctionOn" }

// ScriptError is an exception in one of our own scripts.
type ScriptError struct{ Description string }

func (e *ScriptError) Error() string {
	return fmt.Sprintf("the page could not be measured: %.300s", e.Description)
}

// run calls a function of JSON text that answers in JSON text, which is much quicker than the protocol's own values.
func (f callFunction) run(ctx context.Context, call caller, argument, result any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(argument); err != nil {
		return err
	}
	var answer struct {
		Result    callArgument `json:"result"`
		Exception *struct {
			Exception struct {
				Description string `json:"description"`
			} `json:"exception"`
		} `json:"exceptionDetails"`
	}
	f.Args, f.Await = []callArgument{{encoded.String()}}, true
	if err := call(ctx, f, &answer); err != nil {
		return err
	}
	if answer.Exception != nil {
		return &ScriptError{answer.Exception.Exception.Description}
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal([]byte(answer.Result.Value), result)
}

// probeCall is a call of one method of the probe that was installed in a world.
func probeCall(world proto.RuntimeExecutionContextID, method string) callFunction {
	return callFunction{World: world, Function: "async text => JSON.stringify(await probe." + method + "(JSON.parse(text)))"}
}
