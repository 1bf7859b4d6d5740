// A FIFO between two clock domains whose entries are Words words and a tag each.
//
// The writer fills an entry in any order and pushes it; the reader reads it in any order, a cycle
// ahead of the data, and pops it. Only the pointers cross, through two flip-flops. They are Johnson
// counters, which like Gray codes change one bit at a time but allow any number of entries. An
// entry's words and tag are stable from two edges before the reader can see it.
// The two resets must overlap.
module pqc_async_fifo #(
    parameter  int Entries   = 4,
    parameter  int Words     = 2,  // a power of two, at least 2
    parameter  int Width     = 1,
    parameter  int TagBits   = 1,
    localparam int IndexBits = $clog2(Words)
) (
    input  logic                 write_clk_i,
    input  logic                 write_rst_ni,
    output logic                 has_room_o,
    input  logic                 write_i,  // only while has_room_o, as is push_i
    input  logic [IndexBits-1:0] write_index_i,
    input  logic [    Width-1:0] write_data_i,
    input  logic                 push_i,
    input  logic [  TagBits-1:0] tag_i,

    input  logic                 read_clk_i,
    input  logic                 read_rst_ni,
    output logic                 has_entry_o,
    output logic [  TagBits-1:0] tag_o,
    input  logic                 read_i,  // only while has_entry_o, as is pop_i
    input  logic [IndexBits-1:0] read_index_i,
    output logic [    Width-1:0] read_data_o,
    input  logic                 pop_i
);

  localparam int SlotBits = pqc_pkg::index_bits(Entries);
  localparam int AddressBits = $clog2(Entries * Words);

  logic [Width-1:0] words_q[0:Entries*Words-1];
  logic [Entries-1:0] pushed, popped;
  logic [SlotBits-1:0] write_slot, read_slot;
  logic is_taken;

  assign has_room_o = !is_taken;

  pqc_fifo_pointer #(.Entries(Entries)) u_writer (
      .clk_i(write_clk_i), .rst_ni(write_rst_ni), .advance_i(push_i), .slot_o(write_slot),
      .flags_o(pushed), .other_flags_i(popped), .differs_o(is_taken)
  );
  pqc_fifo_pointer #(.Entries(Entries)) u_reader (
      .clk_i(read_clk_i), .rst_ni(read_rst_ni), .advance_i(pop_i), .slot_o(read_slot),
      .flags_o(popped), .other_flags_i(pushed), .differs_o(has_entry_o)
  );
  pqc_async_ram #(.Depth(Entries), .Width(TagBits)) u_tags (
      .clk_i(write_clk_i), .write_i(push_i), .write_address_i(write_slot), .write_data_i(tag_i),
      .read_address_i(read_slot), .read_data_o(tag_o)
  );

  always_ff @(posedge write_clk_i) begin
    if (write_i) words_q[AddressBits'({write_slot, write_index_i})] <= write_data_i;
  end

  always_ff @(posedge read_clk_i) begin
    if (read_i) read_data_o <= words_q[AddressBits'({read_slot, read_index_i})];
  end

endmodule
