display_information:
  name: cod
  description: Summarizes links, files and threads at the density you choose, checked against the source.
  background_color: "#16425b"
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: cod
    always_online: true
  shortcuts:
    - name: Summarize
      type: message
      callback_id: summarize
      description: Summarize this message, its link or its file
  slash_commands:
    - command: /cod
      description: Summarize a link or pasted text, or catch up on a channel
      usage_hint: "[link, text, or catchup #channel since Monday] [--step 1-5] [--lang ja] [--words 120] [--focus …] [--private]"
      should_escape: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read # @cod
      - channels:history # threads in public channels; finding a post whose outcome is unknown
      - channels:read # whether the asker is in a public channel that is read for them
      - chat:write # cards
      - chat:write.public # cards in public channels that the bot hasn't joined
      - commands # /cod and the shortcut
      - files:read # uploads
      - groups:history # as channels:history, in private channels
      - groups:read # as channels:read, in private channels
      - im:history # DMs to the bot
      - im:write # --private
      - mpim:history # as channels:history, in group DMs
      - mpim:read # as channels:read, in group DMs
      - reactions:read # the reaction that asks for a summary
      - users:read # locales, time zones, and names in threads
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - message.channels # watched channels, and deleted sources; anything else is dropped at once
      - message.groups
      - message.im
      - message.mpim
      - reaction_added
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
