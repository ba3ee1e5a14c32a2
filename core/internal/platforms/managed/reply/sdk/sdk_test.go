// Package sdk checks Permlens's replies against what the official SDK sends for the same answers. Both go to a stand-in on loopback.
package sdk

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/permlens/permlens/core/internal/platforms/managed/reply"
	"github.com/permlens/permlens/core/internal/timeline"
)

type (
	event    = anthropic.BetaManagedAgentsEventParamsUnion
	elicited = anthropic.BetaManagedAgentsBedrockMCPElicitationResponseUnionParam
)

const id, text = "sevt_1", "It's \"no\",\n$HOME é"

type request struct {
	Method, Path string
	Headers      []string
	Body         any
}

func TestEachKindOfReplyIsWhatTheSDKSends(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("it needs curl")
	}
	received := make(chan request, 1)
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		got := request{Method: r.Method, Path: r.URL.Path}
		// The key and the API's version are left out: the command follows the guides, and this SDK sends a bearer token and a later version.
		for _, name := range []string{"anthropic-beta", "content-type"} {
			got.Headers = append(got.Headers, r.Header.Get(name))
		}
		if err := json.NewDecoder(r.Body).Decode(&got.Body); err != nil {
			t.Error(err)
		}
		received <- got
		w.Header().Set("content-type", "application/json")
		_, _ = w.Write([]byte("{}"))
	}))
	defer standIn.Close()
	options := []option.RequestOption{option.WithBaseURL(standIn.URL), option.WithAPIKey("none"), option.WithHTTPClient(standIn.Client())}
	sessions := anthropic.NewBetaSessionEventService(options...)
	onBedrock := anthropic.NewBetaBedrockSessionEventService(options...)
	send := func(same any) (err error) {
		switch same := same.(type) {
		case event:
			_, err = sessions.Send(t.Context(), "sesn_1", anthropic.BetaSessionEventSendParams{Events: []event{same}})
		case elicited:
			response := &anthropic.BetaManagedAgentsBedrockUserMCPElicitationResponseEventParams{MCPElicitationID: id, Response: same}
			events := []anthropic.BetaManagedAgentsBedrockEventParamsUnion{{OfUserMCPElicitationResponse: response}}
			_, err = onBedrock.Send(t.Context(), "sesn_1", anthropic.BetaBedrockSessionEventSendParams{Events: events})
		}
		return err
	}

	block := &anthropic.BetaManagedAgentsTextBlockParam{Text: text}
	custom := []anthropic.BetaManagedAgentsUserCustomToolResultEventParamsContentUnion{{OfText: block}}
	builtIn := []anthropic.BetaManagedAgentsUserToolResultEventParamsContentUnion{{OfText: block}}
	for _, c := range []struct {
		needs, choice string
		same          any
	}{
		{"user.tool_confirmation", "allow", event{OfUserToolConfirmation: &anthropic.BetaManagedAgentsUserToolConfirmationEventParams{ToolUseID: id, Result: "allow"}}},
		{"user.tool_confirmation", "deny", event{OfUserToolConfirmation: &anthropic.BetaManagedAgentsUserToolConfirmationEventParams{ToolUseID: id, Result: "deny", DenyMessage: anthropic.String(text)}}},
		{"user.custom_tool_result", "result", event{OfUserCustomToolResult: &anthropic.BetaManagedAgentsUserCustomToolResultEventParams{CustomToolUseID: id, Content: custom}}},
		{"user.custom_tool_result", "error", event{OfUserCustomToolResult: &anthropic.BetaManagedAgentsUserCustomToolResultEventParams{CustomToolUseID: id, Content: custom, IsError: anthropic.Bool(true)}}},
		{"user.tool_result", "result", event{OfUserToolResult: &anthropic.BetaManagedAgentsUserToolResultEventParams{ToolUseID: id, Content: builtIn}}},
		{"user.tool_result", "error", event{OfUserToolResult: &anthropic.BetaManagedAgentsUserToolResultEventParams{ToolUseID: id, Content: builtIn, IsError: anthropic.Bool(true)}}},
		{"user.mcp_elicitation_response", "accept", elicited{OfAccept: &anthropic.BetaManagedAgentsBedrockMCPElicitationAcceptParam{}}},
		{"user.mcp_elicitation_response", "decline", elicited{OfDecline: &anthropic.BetaManagedAgentsBedrockMCPElicitationDeclineParam{}}},
		{"user.mcp_elicitation_response", "cancel", elicited{OfCancel: &anthropic.BetaManagedAgentsBedrockMCPElicitationCancelParam{}}},
	} {
		if err := send(c.same); err != nil {
			t.Fatal(err)
		}
		want := <-received

		rows := []*timeline.Row{{ID: id, Outcome: timeline.Waiting, Needs: c.needs}}
		key := reply.Write(rows, reply.Request{}).Questions[0].Key
		written := reply.Write(rows, reply.Request{SessionID: "sesn_1", Answers: map[string]reply.Answer{key: {Choice: c.choice, Text: text}}})
		_, rest, isForAPI := strings.Cut(written.Forms[1].Text, "https://api.anthropic.com")
		if !isForAPI {
			t.Fatalf("the command has another address: %s", written.Forms[1].Text)
		}
		command := exec.Command("sh", "-c", "curl "+standIn.URL+rest)
		command.Env = []string{"PATH=" + os.Getenv("PATH"), "ANTHROPIC_API_KEY=none"}
		if said, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
		if got := <-received; !reflect.DeepEqual(got, want) {
			t.Errorf("%s, %s:\n got %+v\nwant %+v", c.needs, c.choice, got, want)
		}
	}
}
