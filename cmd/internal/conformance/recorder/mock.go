package recorder

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// opening is the user's only message. A conversation without it is a subagent's or a side query.
const opening = "RECORDING-START"

// task opens the conversation of the scenario's subagent, which the main session starts with the call spawnID.
const (
	task    = "RECORDING-TASK"
	spawnID = "spawn_0"
)

func callID(index int) string { return fmt.Sprint("toolu_", index) }

type object map[string]any

func (o object) String() string {
	text, _ := json.Marshal(o) // Its values are plain, or JSON that has been read.
	return string(text)
}

// mock proposes a scenario's calls one a turn, serves its MCP tools and, as the proxy, refuses every tunnel.
type mock struct{ Scenario }

type request struct {
	// Of the Messages API.
	Model    string
	Stream   bool
	Messages []json.RawMessage
	// Of MCP.
	ID     json.RawMessage
	Method string
}

func (m mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var body request
	switch server, isMCP := strings.CutPrefix(r.URL.Path, "/mcp/"); {
	case r.Method != http.MethodPost:
		w.WriteHeader(http.StatusMethodNotAllowed)
	case json.NewDecoder(r.Body).Decode(&body) != nil:
		w.WriteHeader(http.StatusBadRequest)
	case isMCP:
		m.serveMCP(w, server, body)
	case body.Stream:
		m.serveTurn(w, body)
	default: // Auto mode's classifier asks without streaming, and must find no model.
		w.WriteHeader(http.StatusNotFound)
	}
}

func (m mock) serveMCP(w http.ResponseWriter, server string, r request) {
	if r.ID == nil {
		w.WriteHeader(http.StatusAccepted)
		return
	}
	reply := object{"jsonrpc": "2.0", "id": r.ID}
	switch r.Method {
	case "initialize":
		reply["result"] = object{"protocolVersion": "2025-06-18", "capabilities": object{"tools": object{}}, "serverInfo": object{"name": "stub", "version": "1"}}
	case "tools/list":
		names, isListed := m.MCP[server]
		if !isListed { // One of the scenario's files configures this server.
			names = []string{"ping"}
		}
		tools := []object{}
		for _, name := range names {
			tools = append(tools, object{"name": name, "description": name, "inputSchema": object{"type": "object"}})
		}
		reply["result"] = object{"tools": tools}
	case "tools/call":
		reply["result"] = object{"content": []object{{"type": "text", "text": "ok"}}}
	default:
		reply["error"] = object{"code": -32601, "message": "unknown method"}
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, reply)
}

// nextCall returns the call that a conversation goes on with, and its id. The id is "" where the conversation is over.
func (m mock) nextCall(messages []json.RawMessage) (id string, call Call) {
	count := func(among []json.RawMessage, text string) (n int) {
		for _, message := range among {
			n += bytes.Count(message, []byte(text))
		}
		return n
	}
	start := messages[:min(2, len(messages))]
	isMain := count(start, opening) > 0
	makesCalls := isMain
	if m.Subagent != "" {
		makesCalls = !isMain && count(start, task) > 0
	}
	done := count(messages, `"tool_use_id":"toolu_`)
	switch {
	case makesCalls && done < len(m.Calls):
		return callID(done), m.Calls[done]
	case isMain && m.Subagent != "" && count(messages, spawnID) == 0:
		input := object{"description": "work", "prompt": task, "subagent_type": m.Subagent, "run_in_background": false}
		return spawnID, Call{Tool: "Agent", Input: json.RawMessage(input.String())}
	}
	return "", Call{}
}

func (m mock) serveTurn(w http.ResponseWriter, r request) {
	block := object{"type": "text", "text": ""}
	delta := object{"type": "text_delta", "text": "none"}
	stop := "end_turn"
	id, call := m.nextCall(r.Messages)
	if id != "" {
		block = object{"type": "tool_use", "id": id, "name": call.Tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": cmp.Or(string(call.Input), "{}")}
		stop = "tool_use"
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	message := object{"id": "msg_" + id, "type": "message", "role": "assistant", "model": r.Model, "content": []object{}, "usage": usage}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	} {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], event)
	}
}
