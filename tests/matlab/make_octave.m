% Writes octave.mat: inputs, and Octave's own results for them. It needs the statistics package.
% Run it in this folder: octave make_octave.m
pkg load statistics
randn('state', 1);
x = randn(12, 1); y = x .^ 3 + randn(12, 1); grid = randn(2, 3);
A = randn(6, 3); deficient = [A, A(:, 1) + A(:, 2)];
Sigma = cov(A); Sigma_n = cov(A, 1); mu = mean(A); Q = randn(5, 3); means = randn(5, 3);

polyfit_3 = polyfit(x, y, 3);
polyval_grid = polyval(polyfit_3, grid);
pinv_deficient = pinv(deficient);
pinv_tolerance = pinv(A, median(svd(A)) * 1.01); tolerance = median(svd(A)) * 1.01;
cov_row = cov(x');
cov_pair = cov([x, y]);  % what MATLAB's cov(x, y) is; Octave 7 gives only the corner
normpdf_default = normpdf(grid);
normpdf_given = normpdf(x, y, 2.5);
mvnpdf_default = mvnpdf(Q);
mvnpdf_full = mvnpdf(Q, mu, Sigma);
mvnpdf_means = mvnpdf(Q, means, Sigma);
mvnpdf_diagonal = mvnpdf(Q, mu, diag([1 2 3]));
mahal_Q = mahal(Q, A);
truth = [1 1 2 2 3 3 3]'; guess = [1 2 2 2 3 1 4]';
confusion = confusionmat(truth, guess);

% Octave 7 has no classify, so its documented model is written out with cov, mvnpdf and mahal.
group = [1 1 1 1 1 2 2 2 2 2 2 2 3 3 3 3 3 3]';
training = randn(18, 2) + group; sample = randn(40, 2) * 1.5 + 2; prior = [0.5 0.3 0.2];
pooled = zeros(2);
for k = 1:3
  pooled += cov(training(group == k, :)) * (sum(group == k) - 1) / (18 - 3);
end
for k = 1:3
  rows = training(group == k, :);
  distances(:, k) = mahal(sample, rows);
  joint.linear(:, k) = prior(k) * mvnpdf(sample, mean(rows), pooled);
  joint.diaglinear(:, k) = prior(k) * mvnpdf(sample, mean(rows), diag(diag(pooled)));
  joint.quadratic(:, k) = prior(k) * mvnpdf(sample, mean(rows), cov(rows));
  joint.diagquadratic(:, k) = prior(k) * mvnpdf(sample, mean(rows), diag(var(rows)));
end
clear k rows
save -v7 octave.mat
