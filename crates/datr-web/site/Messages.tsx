/** What the toolchain says, in the words of the command line. */

import type { Message } from "./engine/protocol";

export function Messages({ messages = [] }: { messages: Message[] | undefined }) {
  return (
    <div class="messages" role="status">
      {messages.map((message) => (
        <Said message={message} />
      ))}
    </div>
  );
}

/** A diagnostic points at columns of its excerpt, and so must not be wrapped. */
export function Said({ message }: { message: Message }) {
  const Tag = "labels" in message ? "pre" : "p";
  return <Tag class={`said ${message.level}`}>{message.text}</Tag>;
}
