"""The Open Reasoning Format: playbooks that an agent writes for its successors."""
