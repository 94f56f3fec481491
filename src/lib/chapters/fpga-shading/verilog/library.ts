// The standard modules of the backbone. SHADER stands for the top module's name, so that two shaders can share a chip.

const LIMITS = "localparam [W-1:0] MOST = {1'b0, {W-1{1'b1}}};";

export const LIBRARY: Record<string, string> = {
  ram: `// One variable of all the points in a region: a circular buffer. A port names a stage, and gets that stage's point.
module SHADER_ram #(parameter W = 32, N = 2, A = 1) (
  input clk, input [A-1:0] head,
  input [A-1:0] stage0, input write0, input [W-1:0] d0, output reg [W-1:0] q0,
  input [A-1:0] stage1, input write1, input [W-1:0] d1, output reg [W-1:0] q1
);
  // No two stages have the same slot, so the ports never meet.
  (* ram_style = "block", no_rw_check *) reg [W-1:0] words [0:N-1];
  wire [A-1:0] slot0 = head - stage0 + (head < stage0 ? N : 0);
  wire [A-1:0] slot1 = head - stage1 + (head < stage1 ? N : 0);
  always @(posedge clk) if (write0) words[slot0] <= d0; else q0 <= words[slot0];
  always @(posedge clk) if (write1) words[slot1] <= d1; else q1 <= words[slot1];
endmodule`,

  mul: `// Rounds to the nearest word and saturates, in one cycle.
module SHADER_mul #(parameter W = 32, F = 16, CYCLES = 1) (input clk, input signed [W-1:0] a, b, output reg [W-1:0] q);
  ${LIMITS}
  localparam signed [2*W-1:0] HALF = 1 << F - 1;
  wire signed [2*W-1:0] product = a * b + HALF;
  wire [W-F:0] top = product[2*W-1:W+F-1];
  always @(posedge clk) q <= &top || ~|top ? product[W+F-1:F] : top[W-F] ? ~MOST : MOST;
endmodule`,

  div: `// Long division of the magnitudes, a bit in each cycle, and one bit more to round with.
module SHADER_div #(parameter W = 32, F = 16, CYCLES = W + 2) (input clk, input [W-1:0] a, b, output reg [W-1:0] q);
  ${LIMITS}
  wire [W-1:0] size_a = a[W-1] ? -a : a, size_b = b[W-1] ? -b : b;
  wire [2*W-1:0] dividend = size_a << F + 1;
  reg [W:0] negative, over, zero;
  genvar i;
  generate for (i = 0; i <= W; i = i + 1) begin : step
    // The remainder, then what is left of the dividend, then the quotient so far.
    reg [2*W-1:0] rest;
    reg [W-1:0] divisor;
    if (i == 0) always @(posedge clk) {rest, divisor} <= {dividend, size_b};
    else begin : next
      wire [W:0] trial = step[i-1].rest[2*W-1:W-1] - step[i-1].divisor;
      always @(posedge clk) begin
        rest <= trial[W] ? step[i-1].rest << 1 : {trial[W-1:0], step[i-1].rest[W-2:0], 1'b1};
        divisor <= step[i-1].divisor;
      end
    end
  end endgenerate
  wire [W:0] rounded = step[W].rest[W-1:0] + {{W{1'b0}}, 1'b1};
  always @(posedge clk) begin
    negative <= {negative, a[W-1] ^ b[W-1]};
    over <= {over, dividend[2*W-1:W] >= size_b};
    zero <= {zero, a == 0};
    q <= zero[W] ? 0 : over[W] || rounded[W] ? (negative[W] ? ~MOST : MOST) : negative[W] ? -rounded[W:1] : rounded[W:1];
  end
endmodule`,

  sqrt: `// A bit of the root in each cycle, and one bit more to round with. A negative number counts as zero.
module SHADER_sqrt #(parameter W = 32, F = 16, CYCLES = 26) (input clk, input [W-1:0] a, b, output reg [W-1:0] q);
  localparam B = CYCLES - 1;
  wire [2*B-1:0] square = a[W-1] ? 0 : a << F + 2;
  genvar i;
  generate for (i = 0; i < B; i = i + 1) begin : step
    reg [2*B-1:0] digits;
    reg [i+1:0] rest;
    reg [i:0] root;
    if (i == 0) always @(posedge clk) begin
      root <= |square[2*B-1 -: 2];
      rest <= square[2*B-1 -: 2] - (|square[2*B-1 -: 2]);
      digits <= square << 2;
    end else begin : next
      wire [i+2:0] lowered = {step[i-1].rest, step[i-1].digits[2*B-1 -: 2]};
      wire [i+3:0] trial = lowered - {step[i-1].root, 2'b01};
      always @(posedge clk) begin
        root <= {step[i-1].root, !trial[i+3]};
        rest <= trial[i+3] ? lowered : trial;
        digits <= step[i-1].digits << 2;
      end
    end
  end endgenerate
  wire [B:0] rounded = step[B-1].root + {{B{1'b0}}, 1'b1};
  always @(posedge clk) q <= rounded[B:1];
endmodule`,

  texture: `// External data, held as if it were one more variable. A slot's flag says that its answer has come.
module SHADER_texture #(parameter W = 32, N = 2, A = 1) (
  input clk, rst, beat,
  input ask, input [A-1:0] ask_slot,
  input answer, input [A-1:0] answer_slot, input [3*W-1:0] answer_data,
  input [A-1:0] slot, output ready, output reg [3*W-1:0] data
);
  reg [3*W-1:0] words [0:N-1];
  reg [N-1:0] arrived;
  assign ready = arrived[slot];
  always @(posedge clk) if (rst) arrived <= 0; else if (beat) begin
    if (ask) arrived[ask_slot] <= 0;
    if (answer) arrived[answer_slot] <= 1;
  end
  always @(posedge clk) if (beat) begin
    if (answer) words[answer_slot] <= answer_data;
    data <= words[slot];
  end
endmodule`,

  neighbours: `// A cache addressed by the low bits of a point's number. Each entry's semaphore flips whenever it is written.
module SHADER_neighbours #(parameter W = 32, F = 16, PARTS = 1, BITS = 8, COLUMNS = 2) (
  input clk, rst, beat,
  input share, input [15:0] share_num, input [PARTS*W-1:0] share_data,
  input [15:0] num, output ready, output [(2+2*PARTS)*W-1:0] data
);
  localparam [W-1:0] ONE = 1 << F;
  reg [PARTS*W-1:0] words [0:2**BITS-1];
  reg [2**BITS-1:0] semaphores;
  reg [PARTS*W-1:0] along_u, along_v;
  reg [W-1:0] ahead_u, ahead_v;
  wire first_column = num % COLUMNS == 0, first_row = num < COLUMNS;
  wire [15:0] u = first_column ? num + 1 : num - 1, v = first_row ? num + COLUMNS : num - COLUMNS;
  assign ready = semaphores[u[BITS-1:0]] != u[BITS] && semaphores[v[BITS-1:0]] != v[BITS];
  assign data = {along_v, along_u, ahead_v, ahead_u};
  always @(posedge clk) if (rst) semaphores <= 0; else if (beat && share) semaphores[share_num[BITS-1:0]] <= !share_num[BITS];
  always @(posedge clk) if (beat) begin
    if (share) words[share_num[BITS-1:0]] <= share_data;
    along_u <= words[u[BITS-1:0]];
    along_v <= words[v[BITS-1:0]];
    ahead_u <= first_column ? ONE : 0;
    ahead_v <= first_row ? ONE : 0;
  end
endmodule`,
};
