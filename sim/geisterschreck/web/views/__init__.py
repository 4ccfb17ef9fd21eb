"""What a page is sent, as JSON. client/src/table/view.ts has its types."""
