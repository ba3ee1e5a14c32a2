name: Ticket triage
model: claude-sonnet-4-5
mcp_servers:
  - type: url
    name: tracker
    url: https://mcp.example.com/tracker
tools:
  - type: agent_toolset_20260401
    default_config:
      enabled: false
    configs:
      - name: read
        enabled: true
      - name: web_fetch
        enabled: true
        permission_policy: { type: auto }
        allowed_domains: [docs.example.com]
      # It may run commands, if a person agrees.
      - name: bash
        permission_policy: { type: always_ask }

  - type: mcp_toolset
    mcp_server_name: tracker
    configs:
      - name: search_tickets
        permission_policy: { type: always_allow }
